-- The pace of the tables that a player opens. It is null until they choose one.
ALTER TABLE players ADD COLUMN pace TEXT;
