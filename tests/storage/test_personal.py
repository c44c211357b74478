"""No SQL table can be added without deciding what the export, erasure and purge do with it."""

import json
import re
from pathlib import Path

from bot.privacy import personal_data
from storage import removals
from storage.migrate import HISTORY
from tests.bot.till import ANN, Till

PAGE = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text(encoding="utf-8")

OF_THE_WHOLE_BOT = {HISTORY, "facts", "heartbeats"}
ABOUT_NOBODY = {"servers", "seasons", "scales", "nights", "welcomes"}
SHARED_AND_SECRET = {"tables"}
EXPORTED_AS = {
    "players": "player",
    "erasures": "erasure",
    "accounts": "wallet",
    "actions": "moderation",
    "careers": "record.career",
    **{table: f"record.{table}" for table in ("results", "ratings", "standings", "titles")},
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
    data = json.loads((await personal_data.export(till.landlord, till.visit(ANN))).content)
    assert set(EXPORTED_AS.values()) <= {*data, *(f"record.{part}" for part in data["record"])}


async def test_the_page_says_what_erasing_does_to_every_sql_table(database):
    rows = re.findall(r"^\| (`.+`) \| .+ \| .+ \|$", PAGE, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == set(await schema(database))


async def test_only_one_sql_table_has_users_ids_or_names(database):
    tables = await schema(database)
    ids = {c for columns in tables.values() for c in columns if c.endswith("_id")}
    assert ids == {"server_id", "channel_id", "message_id", "role_id", "user_id"}
    named = {table for table, columns in tables.items() if {"user_id", "name"} & set(columns)}
    assert named - OF_THE_WHOLE_BOT == {"players"}


async def test_the_purge_reaches_every_sql_table_of_a_server(database):
    async with database.read() as tx:
        assert set(await tx.tables()) - set(await removals.plan(tx)) == {
            "servers",
            *OF_THE_WHOLE_BOT,
        }
