-- Tables, pools and cups have the same columns for their life cycle.
ALTER TABLE pools ADD COLUMN can_attach BIGINT NOT NULL DEFAULT 1;
ALTER TABLE pools ADD COLUMN changed_at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN changed_at DOUBLE PRECISION NOT NULL DEFAULT 0;
