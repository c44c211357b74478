"""Checks a release's records, both as files that players kept and as games in the database."""

import json

from rules.games.coach import all_at_once
from rules.record import check, fingerprint, loads, record_of
from rules.table.steps import steps_in_parts
from storage.table import tables
from tests.keepsake import read, v1_0


async def unproved_games(database, release=v1_0):
    """The games whose fingerprint is no longer the one that the release's `/verify` showed."""
    server, changed = read(release.SCENE)["server"], []
    for number, kept in read(release.RECORDS).items():
        record = loads(json.dumps(kept["file"]).encode())
        check(record)
        async with database.read() as tx:
            sitting = await tables.load(tx, server, int(number))
            log = await tables.ROWS.log(tx, server, int(number))
        again = record_of(
            sitting.table,
            all_at_once(steps_in_parts(log, sitting.dice)),
            sitting.dice.secret,
            sitting.dice.later,
        )
        if not fingerprint(record) == fingerprint(again) == kept["fingerprint"]:
            changed.append(int(number))
    return changed
