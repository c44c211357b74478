"""Checks 1.0's records, both as files that players kept and as games in the database."""

import json

from bot.tables.workers import steps_in
from rules.record import check, fingerprint, loads, record_of
from storage import tables
from tests.keepsake.v1_0 import RECORDS, SCENE, read


async def unproved_games(database):
    """The games whose fingerprint is no longer the one that 1.0's `/verify` showed."""
    server, changed = read(SCENE)["server"], []
    for number, kept in read(RECORDS).items():
        record = loads(json.dumps(kept["file"]).encode())
        check(record)
        async with database.read() as tx:
            sitting = await tables.load(tx, server, int(number))
            log = await tables.log(tx, server, int(number))
        again = record_of(sitting.table, steps_in(log, sitting.dice), sitting.dice.secret)
        if not fingerprint(record) == fingerprint(again) == kept["fingerprint"]:
            changed.append(int(number))
    return changed
