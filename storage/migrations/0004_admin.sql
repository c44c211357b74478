-- What moderators have done. `moderator` is null where the bot reports on a scheduled night.
CREATE TABLE actions (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    moderator BIGINT,
    player BIGINT,
    details TEXT NOT NULL,
    reason TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key)
);

-- Scheduled pub nights. One that is over or cancelled has no `due_at`, and keeps its number.
CREATE TABLE nights (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    role_id BIGINT,
    chosen TEXT NOT NULL,
    weekly BIGINT NOT NULL,
    wall_time TEXT NOT NULL,
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX nights_due ON nights (due_at) WHERE due_at IS NOT NULL;

-- The servers that have had the welcome message.
CREATE TABLE welcomes (
    server_id BIGINT NOT NULL PRIMARY KEY REFERENCES servers (id)
);
