-- `source` is what earned it, such as `table:7`, `daily:3`, `pool:2` or `cup:1`. A quiet one was
-- awarded for an older result, and is never announced.
CREATE TABLE badges (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    badge TEXT NOT NULL,
    source TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    quiet BIGINT NOT NULL,
    PRIMARY KEY (server_id, player, badge)
);
CREATE INDEX badges_by_source ON badges (server_id, source);

-- The results from before there were badges, by serial. The clock works through them, and then
-- deletes the row.
CREATE TABLE badge_backlog (
    server_id BIGINT PRIMARY KEY REFERENCES servers (id),
    done BIGINT NOT NULL,
    last_serial BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX badge_backlog_due ON badge_backlog (due_at);
INSERT INTO badge_backlog (server_id, done, last_serial, due_at)
SELECT server_id, 0, MAX(serial), 0 FROM results GROUP BY server_id;
