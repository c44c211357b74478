-- The language of a player's private answers. It is null until they choose one.
ALTER TABLE players ADD COLUMN language TEXT;
CREATE INDEX players_with_a_language ON players (server_id) WHERE language IS NOT NULL;
