-- One row for each person at each settled table.
CREATE TABLE results (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
