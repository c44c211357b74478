-- An entry's picks on a card. On a free card they are all that tells it from one that was withdrawn.
ALTER TABLE pool_entries ADD COLUMN picks TEXT NOT NULL DEFAULT '';
