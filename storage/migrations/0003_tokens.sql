-- The key of the hashes in `erasures`, drawn when the first player is erased.
ALTER TABLE servers ADD COLUMN erasure_key TEXT;
-- Set once some of a server's rows have been deleted, after which the rest must follow.
ALTER TABLE servers ADD COLUMN purging BIGINT NOT NULL DEFAULT 0;
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

-- A player's latest day of claiming or of giving: how much, when it began, and in which zone.
CREATE TABLE allowances (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    reason TEXT NOT NULL,
    used BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    time_zone TEXT NOT NULL,
    PRIMARY KEY (server_id, player, reason)
);

-- All that is kept of somebody erased. It has no player number, and its times are midnights.
CREATE TABLE erasures (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    hash TEXT NOT NULL,
    barred BIGINT NOT NULL,
    claimed_until DOUBLE PRECISION,
    gave_until DOUBLE PRECISION,
    PRIMARY KEY (server_id, hash)
);
