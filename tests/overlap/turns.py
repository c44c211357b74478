"""Has PostgreSQL itself refuse any write to a server's rows that is made without its turn.

A turn counts only with a share of lock -1, by which one writer can take every turn.
"""

from storage.database import NO_SERVER

_CHECK = """
CREATE FUNCTION needs_a_turn() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE server BIGINT := to_jsonb(COALESCE(NEW, OLD)) ->> TG_ARGV[0];
BEGIN
    IF NOT (
        SELECT COALESCE(bool_or(key = -1) AND bool_or(key IN (server, -1) AND is_alone), false)
        FROM (
            SELECT classid::BIGINT << 32 | objid::BIGINT AS key, mode = 'ExclusiveLock' AS is_alone
            FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
        ) AS held
    ) THEN
        RAISE 'A row of % was written without the turn of its server.', TG_TABLE_NAME;
    END IF;
    RETURN NULL;
END $$
"""


async def insist_on_turns(database):
    async with database.write(NO_SERVER) as tx:
        await tx.run(_CHECK)
        for table in await tx.tables():
            column = "id" if table == "servers" else "server_id"
            if column in await tx.columns(table):
                await tx.run(
                    f"CREATE TRIGGER needs_a_turn AFTER INSERT OR UPDATE OR DELETE ON {table} "
                    f"FOR EACH ROW EXECUTE FUNCTION needs_a_turn('{column}')"
                )
