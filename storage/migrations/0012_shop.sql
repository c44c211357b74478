-- The roles that are on sale. `days` is null for one that is sold for good.
CREATE TABLE wares (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    role_id BIGINT NOT NULL,
    price BIGINT NOT NULL CHECK (price > 0),
    days BIGINT,
    PRIMARY KEY (server_id, role_id)
);

CREATE TABLE purchases (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    -- 0 once the player has been erased.
    role_id BIGINT NOT NULL,
    price BIGINT NOT NULL,
    bought_at DOUBLE PRECISION NOT NULL,
    ends_at DOUBLE PRECISION,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX purchases_of_player ON purchases (server_id, player, number);
CREATE INDEX purchases_ending ON purchases (ends_at) WHERE state = 'held';
