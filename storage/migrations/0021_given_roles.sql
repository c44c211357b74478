-- The roles that the bot itself has given, which are the only ones that it takes.
CREATE TABLE given_roles (
    server_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    -- When to try again to take one that could not be taken.
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, player, role_id),
    FOREIGN KEY (server_id, player) REFERENCES players (server_id, number)
);
CREATE INDEX given_roles_due ON given_roles (due_at) WHERE due_at IS NOT NULL;

-- A role that is waiting to be taken has lost its grant, and is named only by its act.
INSERT INTO given_roles (server_id, player, role_id)
SELECT server_id, player, role_id FROM role_grants WHERE state <> 'failed'
UNION
SELECT server_id, player, CAST(REPLACE(REPLACE(details, head, ''), ',"erased_user":null}', '') AS BIGINT)
FROM (
    SELECT outbox.server_id, players.number AS player, details,
        '{"player":' || CAST(players.number AS TEXT) || ',"role":' AS head
    FROM outbox JOIN players ON players.server_id = outbox.server_id
    WHERE kind = 'SyncRole' AND user_id IS NOT NULL
) AS acts
WHERE details LIKE head || '%,"erased_user":null}';
