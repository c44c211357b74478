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

CREATE INDEX accounts_ranked ON accounts (server_id, kind, balance DESC, owner);
