-- Knockouts. `closed_at` is when the cup was settled or called off.
CREATE TABLE cups (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    -- Set if the channel is itself a thread.
    parent_id BIGINT,
    message_id BIGINT,
    can_attach BIGINT NOT NULL,
    host BIGINT NOT NULL,
    phase TEXT NOT NULL,
    version BIGINT NOT NULL,
    closed_at DOUBLE PRECISION,
    -- When entries close, or when a match that has no table is next to be tried.
    due_at DOUBLE PRECISION,
    -- Seconds of outage that `state` does not show yet.
    owed DOUBLE PRECISION NOT NULL DEFAULT 0,
    unseen_since DOUBLE PRECISION,
    redraw_at DOUBLE PRECISION,
    failed_redraws BIGINT NOT NULL DEFAULT 0,
    secret TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX cups_open ON cups (server_id, channel_id) WHERE closed_at IS NULL;
CREATE INDEX cups_due ON cups (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX cups_to_redraw ON cups (redraw_at) WHERE redraw_at IS NOT NULL;

-- Whoever is in each cup. `place` and `prize` are set once it has been settled.
CREATE TABLE cup_entries (
    server_id BIGINT NOT NULL,
    cup BIGINT NOT NULL,
    player BIGINT NOT NULL,
    place BIGINT,
    prize BIGINT,
    PRIMARY KEY (server_id, cup, player),
    FOREIGN KEY (server_id, cup) REFERENCES cups (server_id, number)
);
CREATE INDEX cup_entries_of_player ON cup_entries (server_id, player, cup);

-- Where each match is played. With no thread it is played in the cup's own channel.
CREATE TABLE cup_matches (
    server_id BIGINT NOT NULL,
    cup BIGINT NOT NULL,
    match_number BIGINT NOT NULL,
    thread_id BIGINT,
    open_table BIGINT,
    PRIMARY KEY (server_id, cup, match_number),
    FOREIGN KEY (server_id, cup) REFERENCES cups (server_id, number)
);
CREATE INDEX cup_matches_at_table ON cup_matches (server_id, open_table) WHERE open_table IS NOT NULL;

-- Every action in a cup. Replayed from version 0, it gives the cup's state.
CREATE TABLE cup_moves (
    server_id BIGINT NOT NULL,
    cup BIGINT NOT NULL,
    version BIGINT NOT NULL,
    player BIGINT,
    action TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, cup, version),
    FOREIGN KEY (server_id, cup) REFERENCES cups (server_id, number)
);
CREATE INDEX cup_moves_of_player ON cup_moves (server_id, player, cup, version);
