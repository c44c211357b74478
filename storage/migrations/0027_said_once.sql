-- Whether the result has been posted with Share.
ALTER TABLE daily_attempts ADD COLUMN shared BIGINT NOT NULL DEFAULT 0;

-- The end of a season whose time zone changed too late to move it. Null for any other.
ALTER TABLE season_plans ADD COLUMN kept_end DOUBLE PRECISION;
