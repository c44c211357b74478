-- The channel whose viewers may be shown the game: its own, or the parent of its public thread.
ALTER TABLE results ADD COLUMN seen_in BIGINT NOT NULL DEFAULT 0;

DROP INDEX results_of_player;

UPDATE results SET seen_in = (
    SELECT COALESCE(parent_id, channel_id) FROM tables
    LEFT JOIN threads ON threads.server_id = tables.server_id AND thread_id = channel_id
    WHERE tables.server_id = results.server_id AND number = results.table_number
);

CREATE INDEX results_of_player ON results (server_id, player, serial, place, hinted, seen_in);
CREATE INDEX results_in_channel ON results (server_id, seen_in, serial);
