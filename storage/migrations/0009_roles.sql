-- What each Discord role is used for. A prize falls due when its holders may have changed.
CREATE TABLE role_uses (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, role_id, purpose)
);
CREATE INDEX role_uses_due ON role_uses (due_at);

-- Each reason that a player has to hold a role.
CREATE TABLE role_grants (
    server_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    ref BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, player, role_id, purpose, ref),
    FOREIGN KEY (server_id, player) REFERENCES players (server_id, number)
);
CREATE INDEX role_grants_by_purpose ON role_grants (server_id, purpose);
