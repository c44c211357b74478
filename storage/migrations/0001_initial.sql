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
    removed_at DOUBLE PRECISION,
    -- Set once some of a server's rows have been deleted, after which the rest must follow.
    purging BIGINT NOT NULL DEFAULT 0,
    -- The key of the hashes in `erasures`, drawn when the first player is erased.
    erasure_key TEXT
);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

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
CREATE INDEX accounts_ranked ON accounts (server_id, kind, balance DESC, owner);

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

-- One row for each person who sat or bet at each settled table. A punter has no place.
CREATE TABLE results (
    server_id BIGINT NOT NULL,
    -- Counts the server's games in the order in which they settled.
    serial BIGINT NOT NULL,
    player BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    -- As the server's time zone had it then, so that a change of zone rewrites nothing.
    day BIGINT NOT NULL,
    season BIGINT NOT NULL,
    people BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    staked BIGINT NOT NULL,
    net BIGINT NOT NULL,
    place BIGINT,
    walked_out BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    score BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    boxes_shut BIGINT NOT NULL,
    busts BIGINT NOT NULL,
    -- After the game, if it was rated.
    rating BIGINT,
    provisional BIGINT NOT NULL,
    PRIMARY KEY (server_id, serial, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
CREATE UNIQUE INDEX results_at_table ON results (server_id, table_number, player);
CREATE INDEX results_of_player ON results (server_id, player, serial, place, hinted);
CREATE INDEX results_rated ON results (server_id, player, game, serial, rating)
    WHERE rating IS NOT NULL;

-- The seasons that have ended.
CREATE TABLE seasons (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (server_id, number)
);

CREATE TABLE titles (
    server_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    measure TEXT NOT NULL,
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    player BIGINT NOT NULL,
    figure BIGINT NOT NULL,
    PRIMARY KEY (server_id, season, measure, game, player),
    FOREIGN KEY (server_id, season) REFERENCES seasons (server_id, number)
);

-- The next four can be rebuilt from the results.

-- A row holds the latest day, week, month or season in which its player counted on its board.
CREATE TABLE standings (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    board TEXT NOT NULL,
    span TEXT NOT NULL,
    period BIGINT NOT NULL,
    -- Text, because a sum of `digits` scores can outgrow BIGINT.
    total TEXT NOT NULL,
    turns BIGINT NOT NULL,
    provisional BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    PRIMARY KEY (server_id, player, board, span)
);
CREATE INDEX standings_ranked ON standings (server_id, board, span, period, merit DESC, player);

CREATE TABLE ratings (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    takings TEXT NOT NULL,
    PRIMARY KEY (server_id, player, game)
);

CREATE TABLE careers (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    games BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    contests BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    boxes_shut BIGINT NOT NULL,
    busts BIGINT NOT NULL,
    net BIGINT NOT NULL,
    biggest_pot BIGINT NOT NULL,
    PRIMARY KEY (server_id, player)
);

-- The sets of rules that have been played, each with its own board of averages.
CREATE TABLE scales (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    turns BIGINT NOT NULL,
    PRIMARY KEY (server_id, game, scale)
);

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

-- What moderators have done. `moderator` is null where the bot reports on a scheduled night.
CREATE TABLE actions (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    moderator BIGINT,
    player BIGINT,
    details TEXT NOT NULL,
    reason TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key)
);

-- Scheduled pub nights. One that is over or cancelled has no `due_at`, and keeps its number.
CREATE TABLE nights (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    role_id BIGINT,
    chosen TEXT NOT NULL,
    weekly BIGINT NOT NULL,
    wall_time TEXT NOT NULL,
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX nights_due ON nights (due_at) WHERE due_at IS NOT NULL;

-- The servers that have had the welcome message.
CREATE TABLE welcomes (
    server_id BIGINT NOT NULL PRIMARY KEY REFERENCES servers (id)
);
