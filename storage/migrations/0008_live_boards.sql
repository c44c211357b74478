-- Leaderboards that keep themselves up to date. See storage/live_messages.py for most columns.
CREATE TABLE live_boards (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    can_attach BIGINT NOT NULL,
    board TEXT NOT NULL,
    span TEXT NOT NULL,
    version BIGINT NOT NULL DEFAULT 0,
    closed_at DOUBLE PRECISION,
    unseen_since DOUBLE PRECISION,
    redraw_at DOUBLE PRECISION,
    failed_redraws BIGINT NOT NULL DEFAULT 0,
    -- Its message may not be drawn again before this.
    rests_until DOUBLE PRECISION NOT NULL DEFAULT 0,
    -- When time alone may have changed it.
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX live_boards_redraw ON live_boards (redraw_at);
CREATE INDEX live_boards_due ON live_boards (due_at);
