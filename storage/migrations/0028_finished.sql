-- The kinds of game that a player has played to a result, between spaces. A first game teaches.
ALTER TABLE players ADD COLUMN finished TEXT NOT NULL DEFAULT '';

-- The two engines share no way to join rows into text, so each kind has its statement.
UPDATE players SET finished = finished || ' shut-the-box'
WHERE user_id IS NOT NULL AND (server_id, number) IN (
    SELECT server_id, player FROM results WHERE game = 'shut-the-box' AND place IS NOT NULL
);
UPDATE players SET finished = finished || ' cant-stop'
WHERE user_id IS NOT NULL AND (server_id, number) IN (
    SELECT server_id, player FROM results WHERE game = 'cant-stop' AND place IS NOT NULL
);
UPDATE players SET finished = finished || ' high-rollers'
WHERE user_id IS NOT NULL AND (server_id, number) IN (
    SELECT server_id, player FROM results WHERE game = 'high-rollers' AND place IS NOT NULL
);
UPDATE players SET finished = finished || ' canoga'
WHERE user_id IS NOT NULL AND (server_id, number) IN (
    SELECT server_id, player FROM results WHERE game = 'canoga' AND place IS NOT NULL
);
UPDATE players SET finished = finished || ' daily'
WHERE user_id IS NOT NULL AND (server_id, number) IN (
    SELECT server_id, player FROM daily_attempts WHERE grades IS NOT NULL
);
