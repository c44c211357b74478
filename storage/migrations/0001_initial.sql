-- Plain SQL that SQLite and PostgreSQL both take. Times are Unix seconds, and flags are 0 or 1.
-- Players, tables and transfers are numbered from 1 within their server.

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- When each shard was last known to be up, so that time down is charged to nobody.
CREATE TABLE heartbeats (
    shard_count BIGINT NOT NULL,
    shard BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (shard_count, shard)
);

CREATE TABLE servers (
    id BIGINT NOT NULL PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed_at DOUBLE PRECISION
);

-- The only place for a user's Discord id and name. All else refers to their number.
CREATE TABLE players (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    pings BIGINT NOT NULL DEFAULT 1,
    text_board BIGINT NOT NULL DEFAULT 0,
    barred BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, user_id)
);

CREATE TABLE accounts (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    kind TEXT NOT NULL,
    owner BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (server_id, kind, owner),
    CHECK (balance >= 0 OR kind = 'house')
);

CREATE TABLE transfers (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    key TEXT NOT NULL,
    source_kind TEXT NOT NULL,
    source_owner BIGINT NOT NULL,
    target_kind TEXT NOT NULL,
    target_owner BIGINT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key)
);
CREATE INDEX transfers_from ON transfers (server_id, source_kind, source_owner, number);
CREATE INDEX transfers_to ON transfers (server_id, target_kind, target_owner, number);

CREATE TABLE tables (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    can_attach BIGINT NOT NULL,
    night BIGINT NOT NULL,
    for_the_box BIGINT NOT NULL,
    rematch BIGINT,
    phase TEXT NOT NULL,
    version BIGINT NOT NULL,
    changed_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    due_at DOUBLE PRECISION,
    -- Seconds that the players are owed and that `state` does not show yet. `due_at` has them.
    owed DOUBLE PRECISION NOT NULL DEFAULT 0,
    -- These three are set while the message lags behind `version`.
    unseen_since DOUBLE PRECISION,
    redraw_at DOUBLE PRECISION,
    failed_redraws BIGINT NOT NULL DEFAULT 0,
    secret TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, number),
    CHECK ((closed_at IS NULL) = (due_at IS NOT NULL))
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (server_id, channel_id) WHERE closed_at IS NULL;
CREATE UNIQUE INDEX one_table_for_the_box ON tables (server_id)
    WHERE closed_at IS NULL AND for_the_box = 1;
CREATE INDEX tables_closed ON tables (server_id, channel_id, closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_to_redraw ON tables (redraw_at) WHERE redraw_at IS NOT NULL;

-- Every action at a table. Replayed from version 0, it gives the table's state.
CREATE TABLE moves (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    version BIGINT NOT NULL,
    action TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number, version),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);

-- Who sits or has a bet at each open table, and what they have at stake there.
CREATE TABLE stakes (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (server_id, table_number, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
CREATE INDEX stakes_of_player ON stakes (server_id, player);

-- What the house has put up for the expert, and what came back, for its daily cap.
CREATE TABLE house_stakes (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
CREATE INDEX house_stakes_against ON house_stakes (server_id, player, at);

-- Everyone who has held the server's box.
CREATE TABLE reigns (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    won_at DOUBLE PRECISION NOT NULL,
    defences BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number)
);
