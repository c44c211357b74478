-- The League scores places too: each rival who threw the dice, once a week.
ALTER TABLE results ADD COLUMN threw BIGINT NOT NULL DEFAULT 0;
-- The latest week in which the player scored for finishing ahead of the rival.
ALTER TABLE league_wins ADD COLUMN ahead_in BIGINT NOT NULL DEFAULT 0;

-- A shop's prices assume the ceiling on /daily that 1.1 had. The two engines share no way to read
-- JSON, so -1 stands for that ceiling until the settings are next saved.
UPDATE servers
SET settings = '{"daily_ceiling":-1' || CASE WHEN settings = '{}' THEN '' ELSE ',' END
    || SUBSTR(settings, 2)
WHERE id IN (SELECT server_id FROM wares);

-- What finishing the daily box paid, and why that was less than the streak's worth. `paid` is NULL
-- for an attempt that is unfinished, that lapsed, or that was finished before the box paid.
ALTER TABLE daily_attempts ADD COLUMN paid BIGINT;
ALTER TABLE daily_attempts ADD COLUMN shortfall TEXT;
-- Where it was finished, and that thread's channel. They are kept only until the day closes.
ALTER TABLE daily_attempts ADD COLUMN channel_id BIGINT;
ALTER TABLE daily_attempts ADD COLUMN parent_id BIGINT;
