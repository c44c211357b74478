-- Acts in Discord that follow a commit. A row is deleted once its act is done or given up.
CREATE TABLE outbox (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    kind TEXT NOT NULL,
    details TEXT NOT NULL,
    nonce TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    failures BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, number)
);
CREATE INDEX outbox_due ON outbox (due_at);

-- When a command was last used in a server that installed the commands without the bot itself.
ALTER TABLE servers ADD COLUMN commands_only_at DOUBLE PRECISION;
