-- The messages that an act's earlier tries have posted, or may have: JSON, by nonce.
ALTER TABLE outbox ADD COLUMN posts TEXT NOT NULL DEFAULT '{}';

-- Finds the acts that a player is waiting for, among thousands that can wait.
CREATE INDEX outbox_due_by_kind ON outbox (kind, due_at);
