-- When to ask Discord whether a server's leading players are still there.
ALTER TABLE servers ADD COLUMN roll_call_at DOUBLE PRECISION;
CREATE INDEX servers_roll_call ON servers (roll_call_at);

-- A server whose seasons end by themselves. `last_day` is an ordinal, in the server's time zone.
CREATE TABLE season_plans (
    server_id BIGINT PRIMARY KEY REFERENCES servers (id),
    period TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    last_day BIGINT NOT NULL,
    warned BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX season_plans_due ON season_plans (due_at);

-- What its champions shared.
ALTER TABLE seasons ADD COLUMN prize BIGINT NOT NULL DEFAULT 0;

-- While the holder is playing for the box, the reign outlasts `ends_at`.
ALTER TABLE reigns ADD COLUMN defending BIGINT NOT NULL DEFAULT 0;
-- Null once the end of the reign has been dealt with.
ALTER TABLE reigns ADD COLUMN due_at DOUBLE PRECISION;
CREATE INDEX reigns_due ON reigns (due_at);

-- Each present reign is looked at once, since its holder may have been barred.
UPDATE reigns SET due_at = 0
WHERE number = (SELECT MAX(number) FROM reigns AS r WHERE r.server_id = reigns.server_id);
UPDATE reigns SET defending = 1
WHERE due_at = 0 AND EXISTS (
    SELECT 1 FROM tables AS t
    WHERE t.server_id = reigns.server_id AND t.for_the_box = 1 AND t.closed_at IS NULL
        AND t.phase = 'playing' AND t.changed_at < reigns.ends_at
);

-- Challenges to the present holder of the box, one from each challenger.
CREATE TABLE box_challenges (
    server_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    answered BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, player),
    FOREIGN KEY (server_id, player) REFERENCES players (server_id, number)
);
CREATE INDEX box_challenges_due ON box_challenges (ends_at);
