-- What counts on a leaderboard: the League, new accounts, hidden players and movement.

-- Discord has said that they left the server, and they have not used the bot there since.
ALTER TABLE players ADD COLUMN departed BIGINT NOT NULL DEFAULT 0;
-- After an erasure: the midnight until which they count as a new account.
ALTER TABLE players ADD COLUMN new_until DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE erasures ADD COLUMN new_until DOUBLE PRECISION NOT NULL DEFAULT 0;
-- JSON: for each daily limit, how much was used and the midnight at which that lapses.
ALTER TABLE erasures ADD COLUMN limits TEXT NOT NULL DEFAULT '{}';

ALTER TABLE results ADD COLUMN walkover BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN new_account BIGINT NOT NULL DEFAULT 0;
-- League points. Null where the game was not played for any.
ALTER TABLE results ADD COLUMN league BIGINT;
-- The score is as it stood at a lone player's first hint, and counts although the game is hinted.
ALTER TABLE results ADD COLUMN before_hint BIGINT NOT NULL DEFAULT 0;
-- The levels of computer at the table, with spaces between them.
ALTER TABLE results ADD COLUMN computers TEXT NOT NULL DEFAULT '';
UPDATE results SET computers = (
    SELECT TRIM(
        CASE WHEN state LIKE '%"level":"expert"%' THEN 'expert ' ELSE '' END
        || CASE WHEN state LIKE '%"level":"novice"%' THEN 'novice ' ELSE '' END
        || CASE WHEN state LIKE '%"level":"regular"%' THEN 'regular' ELSE '' END
    )
    FROM tables WHERE tables.server_id = results.server_id AND number = results.table_number
)
WHERE (server_id, table_number) IN (
    SELECT server_id, number FROM tables WHERE phase = 'settled' AND state LIKE '%"level":"%'
);

-- What counts on a board and is no table's result, such as a pool's winnings.
CREATE TABLE credits (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    -- How many games had settled, which orders it among the results.
    serial BIGINT NOT NULL,
    key TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    day BIGINT NOT NULL,
    season BIGINT NOT NULL,
    player BIGINT NOT NULL,
    board TEXT NOT NULL,
    amount BIGINT NOT NULL,
    replaces BIGINT NOT NULL,
    -- Who was beaten, for the League.
    rival BIGINT,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key, player, board)
);
CREATE INDEX credits_of_player ON credits (server_id, player, number);

-- The rest can be rebuilt from the results and the credits.

-- How often a player beat a real rival, in the latest week in which they did.
CREATE TABLE league_wins (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    rival BIGINT NOT NULL,
    week BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (server_id, player, rival)
);

CREATE TABLE computer_records (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    level TEXT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (server_id, player, level)
);
INSERT INTO computer_records (server_id, player, level, games, wins)
SELECT results.server_id, player, level, COUNT(*), SUM(CASE WHEN place = 1 THEN 1 ELSE 0 END)
FROM results
JOIN players ON players.server_id = results.server_id AND number = player
JOIN (SELECT 'expert' AS level UNION ALL SELECT 'novice' UNION ALL SELECT 'regular') AS levels
    ON computers LIKE '%' || level || '%'
WHERE computers <> '' AND place IS NOT NULL AND hinted = 0 AND user_id IS NOT NULL
GROUP BY results.server_id, player, level;

-- The lines of a barred or departed player are kept, in another part of the index.
ALTER TABLE standings ADD COLUMN hidden BIGINT NOT NULL DEFAULT 0;
-- The latest week in which the line counted anything, and its merit when that week began.
ALTER TABLE standings ADD COLUMN week BIGINT NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN old_merit BIGINT;
DROP INDEX standings_ranked;
UPDATE standings SET hidden = 1
WHERE (server_id, player) IN (SELECT server_id, number FROM players WHERE barred = 1);
CREATE INDEX standings_ranked
    ON standings (server_id, board, span, period, hidden, merit DESC, player, week);
CREATE INDEX standings_moved ON standings (server_id, board, span, period, hidden, week, old_merit)
    WHERE old_merit IS NOT NULL;

-- For the Tokens board: when a wallet's owner last played, or 0 while they are hidden.
ALTER TABLE accounts ADD COLUMN played_at DOUBLE PRECISION NOT NULL DEFAULT 0;
DROP INDEX accounts_ranked;
INSERT INTO accounts (server_id, kind, owner, balance, played_at)
SELECT results.server_id, 'wallet', player, 0, MAX(at)
FROM results JOIN players ON players.server_id = results.server_id AND number = player
WHERE place IS NOT NULL AND user_id IS NOT NULL AND barred = 0
GROUP BY results.server_id, player
ON CONFLICT (server_id, kind, owner) DO UPDATE SET played_at = excluded.played_at;
CREATE INDEX accounts_ranked ON accounts (server_id, kind, balance DESC, owner, played_at);
