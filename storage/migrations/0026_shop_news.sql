-- The channel where a purchase is announced once its role is given. Null if it is not announced.
ALTER TABLE purchases ADD COLUMN announce_in BIGINT;
