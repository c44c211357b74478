-- When the role was last given back to a buyer who had left the server and joined it again.
ALTER TABLE purchases ADD COLUMN given_back_at DOUBLE PRECISION;
