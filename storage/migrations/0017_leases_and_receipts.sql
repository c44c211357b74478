-- Which process serves which shards, and when it last said so, by the database's clock.
CREATE TABLE leases (
    holder BIGINT NOT NULL PRIMARY KEY,
    shard_count BIGINT NOT NULL,
    shards TEXT NOT NULL,
    renewed_at DOUBLE PRECISION NOT NULL
);

-- The commands and presses that have lately taken effect.
CREATE TABLE receipts (
    interaction BIGINT NOT NULL PRIMARY KEY
);
