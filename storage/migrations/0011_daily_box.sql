-- One row for each day on which somebody played the daily box. `due_at` is NULL once it has closed,
-- and only then may its dice be shown.
CREATE TABLE daily_boxes (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    day BIGINT NOT NULL,
    -- A moment in that day, and the server's zone at the time.
    at DOUBLE PRECISION NOT NULL,
    time_zone TEXT NOT NULL,
    -- The box of the day before, if there was one.
    follows BIGINT,
    salt TEXT NOT NULL,
    secret TEXT NOT NULL,
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX daily_boxes_due ON daily_boxes (due_at) WHERE due_at IS NOT NULL;

-- `total` is NULL while it is being played. One that the day's end cut short has a streak of 0,
-- and no grades.
CREATE TABLE daily_attempts (
    server_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    box BIGINT NOT NULL,
    player BIGINT NOT NULL,
    log TEXT NOT NULL,
    total BIGINT,
    streak BIGINT NOT NULL DEFAULT 0,
    grades TEXT,
    expert BIGINT,
    PRIMARY KEY (server_id, number),
    FOREIGN KEY (server_id, box) REFERENCES daily_boxes (server_id, number)
);
CREATE UNIQUE INDEX daily_attempts_of_player ON daily_attempts (server_id, player, box);
CREATE INDEX daily_attempts_by_total ON daily_attempts (server_id, box, total);
