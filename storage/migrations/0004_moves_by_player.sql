-- The person who made a move. It is null for the clock's moves and for a computer's.
ALTER TABLE moves ADD COLUMN player BIGINT;

-- An action reads `Kind {"player":12,...`. The two engines share no function that searches text,
-- but both can trim: first the kind and the field's name, and then all that follows the digits.
UPDATE moves SET player = CAST(NULLIF(replace(
    ltrim(action, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz {":'),
    ltrim(action, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz {":0123456789'),
    ''
), '') AS BIGINT)
WHERE action LIKE '% {"player":%' AND action NOT LIKE '% {"player":-%';

CREATE INDEX moves_of_player ON moves (server_id, player, table_number, version)
    WHERE player IS NOT NULL;
