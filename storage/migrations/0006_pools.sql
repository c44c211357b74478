-- Wagers that stand by themselves. `state` holds all but the entries. `closed_at` is when the
-- pool was settled or refunded, and not when it stopped taking entries.
CREATE TABLE pools (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    host BIGINT NOT NULL,
    event_kind TEXT,
    event_number BIGINT,
    phase TEXT NOT NULL,
    version BIGINT NOT NULL,
    -- Drawn afresh whenever the entries change, so that a process can tell that it has them already.
    stamp BIGINT NOT NULL,
    closed_at DOUBLE PRECISION,
    due_at DOUBLE PRECISION,
    -- Seconds of outage that `state` does not show yet.
    owed DOUBLE PRECISION NOT NULL DEFAULT 0,
    unseen_since DOUBLE PRECISION,
    redraw_at DOUBLE PRECISION,
    failed_redraws BIGINT NOT NULL DEFAULT 0,
    secret TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX pools_live ON pools (server_id, event_kind, event_number) WHERE closed_at IS NULL;
CREATE INDEX pools_hosted ON pools (server_id, host, number);
CREATE INDEX pools_due ON pools (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX pools_to_redraw ON pools (redraw_at) WHERE redraw_at IS NOT NULL;

-- Everyone who has ever entered each pool. An entry that has come back has an amount of 0.
CREATE TABLE pool_entries (
    server_id BIGINT NOT NULL,
    pool BIGINT NOT NULL,
    player BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    choice BIGINT,
    entropy BIGINT NOT NULL,
    given_up BIGINT NOT NULL,
    -- What it returned, once the pool has been settled.
    paid BIGINT,
    PRIMARY KEY (server_id, pool, player),
    FOREIGN KEY (server_id, pool) REFERENCES pools (server_id, number)
);
CREATE INDEX pool_entries_of_player ON pool_entries (server_id, player, pool);

-- Every action in a pool. Replayed from version 0, it gives the pool's state.
CREATE TABLE pool_moves (
    server_id BIGINT NOT NULL,
    pool BIGINT NOT NULL,
    version BIGINT NOT NULL,
    player BIGINT,
    action TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, pool, version),
    FOREIGN KEY (server_id, pool) REFERENCES pools (server_id, number)
);
CREATE INDEX pool_moves_of_player ON pool_moves (server_id, player, pool, version);
