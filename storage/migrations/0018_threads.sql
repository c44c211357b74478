-- The channel of each public thread that the bot has been used in. A private thread has no row.
CREATE TABLE threads (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    thread_id BIGINT NOT NULL,
    -- Null until Discord has been asked. The row goes if this is no public thread.
    parent_id BIGINT,
    PRIMARY KEY (server_id, thread_id)
);
CREATE INDEX threads_to_ask_about ON threads (thread_id) WHERE parent_id IS NULL;

INSERT INTO threads (server_id, thread_id, parent_id)
SELECT matches.server_id, thread_id, MAX(channel_id)
FROM cup_matches AS matches JOIN cups ON cups.server_id = matches.server_id AND number = cup
WHERE thread_id IS NOT NULL GROUP BY matches.server_id, thread_id;

INSERT INTO threads (server_id, thread_id)
SELECT server_id, channel_id FROM tables WHERE closed_at IS NULL OR phase = 'settled'
UNION SELECT server_id, channel_id FROM pools
UNION SELECT server_id, channel_id FROM cups
UNION SELECT server_id, channel_id FROM nights WHERE due_at IS NOT NULL
EXCEPT SELECT server_id, thread_id FROM threads;
