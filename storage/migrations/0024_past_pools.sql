-- For the pages of past pools.
CREATE INDEX pools_ended ON pools (server_id, closed_at, number) WHERE closed_at IS NOT NULL;
