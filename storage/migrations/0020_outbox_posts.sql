-- The messages that an act's earlier tries have posted, or may have: JSON, by nonce.
ALTER TABLE outbox ADD COLUMN posts TEXT NOT NULL DEFAULT '{}';
