-- An entry's picks on a card. On a free card they are all that tells it from one that was withdrawn.
ALTER TABLE pool_entries ADD COLUMN picks TEXT NOT NULL DEFAULT '';

-- Set with `paid`. The winner of a free card is paid nothing.
ALTER TABLE pool_entries ADD COLUMN won BIGINT NOT NULL DEFAULT 0;
UPDATE pool_entries SET won = 1 WHERE paid > 0;
-- On a card that has paid: how many picks were right, of the fixtures that were not void.
ALTER TABLE pool_entries ADD COLUMN right_picks BIGINT;
ALTER TABLE pool_entries ADD COLUMN out_of BIGINT;

-- Each card that closed with enough entrants for the Tipsters board, as it stood then.
CREATE TABLE cards (
    server_id BIGINT NOT NULL,
    pool BIGINT NOT NULL,
    week BIGINT NOT NULL,
    closed_at DOUBLE PRECISION NOT NULL,
    -- Without new accounts.
    entrants BIGINT NOT NULL,
    -- Whether it is the one of its week that counts.
    counts BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, pool),
    FOREIGN KEY (server_id, pool) REFERENCES pools (server_id, number)
);
CREATE INDEX cards_of_week ON cards (server_id, week);
