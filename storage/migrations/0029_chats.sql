-- In a chat, the language of whoever opened the table. Null in a server, which has its own.
ALTER TABLE tables ADD COLUMN language TEXT;

-- Whether it is in the bot's own DM, where no other person can join.
ALTER TABLE tables ADD COLUMN alone BIGINT NOT NULL DEFAULT 0;

-- For exporting or erasing somebody in every pub at once.
CREATE INDEX players_by_user ON players (user_id);
