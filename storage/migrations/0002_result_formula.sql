-- The formula that rated and counted a result, as JSON of what differs from 1.0's.
ALTER TABLE results ADD COLUMN formula TEXT NOT NULL DEFAULT '{}';
