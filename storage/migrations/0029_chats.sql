-- In a chat, the language of whoever opened the table. Null in a server, which has its own.
ALTER TABLE tables ADD COLUMN language TEXT;

-- For exporting or erasing somebody in every pub at once.
CREATE INDEX players_by_user ON players (user_id);
