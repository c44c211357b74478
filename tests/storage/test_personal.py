"""No SQL table can be added without deciding what the export, erasure and purge do with it."""

import json
import re
from pathlib import Path

from bot.me import personal_data
from storage.database.migrate import HISTORY
from storage.servers import removals
from storage.table import tables
from storage.table.codec import decode_action
from tests.bot.till import ANN, Till
from tests.keepsake.opening import open_keepsake

PAGE = (Path(__file__).parents[2] / "docs/players/privacy.md").read_text(encoding="utf-8")

OF_THE_WHOLE_BOT = {HISTORY, "facts", "heartbeats", "leases", "receipts"}
ABOUT_NOBODY = {
    "wares",
    "cup_matches",
    "servers",
    "live_boards",
    "seasons",
    "scales",
    "nights",
    "welcomes",
    "outbox",
}
ABOUT_NOBODY |= {"badge_backlog", "role_uses", "season_plans", "threads", "cards"}
SHARED_AND_SECRET = {"daily_boxes", "cups", "tables", "pools"}
EXPORTED_AS = {
    "purchases": "purchases",
    "players": "player",
    "erasures": "erasure",
    "accounts": "wallet",
    "actions": "moderation",
    "careers": "record.career",
    "cup_entries": "cups",
    "cup_moves": "cups",
    "pool_entries": "pools",
    "box_challenges": "box_challenges",
    "role_grants": "role_grants",
    "given_roles": "given_roles",
    "pool_moves": "pools",
    "daily_attempts": "daily_attempts",
    "badges": "badges",
    **{table: f"record.{table}" for table in ("results", "ratings", "standings", "titles")},
    **{table: f"record.{table}" for table in ("credits", "league_wins", "computer_records")},
    **{
        table: table
        for table in ("transfers", "moves", "stakes", "house_stakes", "reigns", "allowances")
    },
}


async def schema(database):
    async with database.read() as tx:
        return {table: await tx.columns(table) for table in await tx.tables()}


async def test_the_export_knows_every_sql_table(database):
    tables = await schema(database)
    assert set(tables) == OF_THE_WHOLE_BOT | ABOUT_NOBODY | SHARED_AND_SECRET | set(EXPORTED_AS)
    assert not [table for table in OF_THE_WHOLE_BOT | ABOUT_NOBODY if "player" in tables[table]]

    till = Till(database)
    await till.balance(ANN)
    data = json.loads((await personal_data.export(till.context, till.visit(ANN))).content)
    assert set(EXPORTED_AS.values()) <= {*data, *(f"record.{part}" for part in data["record"])}


async def test_the_page_says_what_erasing_does_to_every_sql_table(database):
    rows = re.findall(r"^\| (`.+`) \| .+ \| .+ \|$", PAGE, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == set(await schema(database))


async def test_only_one_sql_table_has_users_ids_or_names(database):
    tables = await schema(database)
    ids = {c for columns in tables.values() for c in columns if c.endswith("_id")}
    assert ids == {
        "server_id",
        "channel_id",
        "message_id",
        "role_id",
        "user_id",
        "thread_id",
        "parent_id",
    }
    named = {table for table, columns in tables.items() if {"user_id", "name"} & set(columns)}
    assert named - OF_THE_WHOLE_BOT == {"players"}


async def test_the_purge_reaches_every_sql_table_of_a_server(database):
    async with database.read() as tx:
        assert set(await tx.tables()) - set(await removals.plan(tx)) == {
            "servers",
            *OF_THE_WHOLE_BOT,
        }


async def test_the_moves_that_1_0_stored_are_keyed_by_their_player(database_url):
    async with open_keepsake(database_url) as database, database.read() as tx:
        rows = await tx.rows("SELECT action, player FROM moves")
    movers = [getattr(decode_action(action), "player", 0) for action, _ in rows]
    assert min(movers) < 0 < max(movers)
    assert [player for _, player in rows] == [n if n > 0 else None for n in movers]


async def test_a_players_moves_are_read_by_index(sqlite_url):
    async with open_keepsake(sqlite_url) as database, database.read() as tx:
        read, plans = tx.rows, []

        async def explain(sql, *args):
            plans.extend(step[-1] for step in await read(f"EXPLAIN QUERY PLAN {sql}", *args))
            return await read(sql, *args)

        server, player = await tx.row("SELECT server_id, player FROM moves WHERE player > 0")
        tx.rows = explain
        assert [page async for page in tables.export(tx, server, player)]
    assert all("moves_of_player (server_id=? AND player=?" in plan for plan in plans)
