"""Writes down what a release stored and showed. It runs on the release's own code."""

import json
import re
import sqlite3
from contextlib import closing

from storage.admin import actions
from tests.wire.messages import walk


class Presses(dict):
    def keep(self, user, message, verb, value=None, *, name=None):
        """The first control with this verb, and for a menu the value to pick. True is its last."""
        for part in walk(message.components):
            if part.get("custom_id", ":").split(":")[1] != verb or part.get("disabled"):
                continue
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            offered = [option["value"] for option in part.get("options", ())]
            if value is None:
                return self.add(name or verb, user, message, data)
            if value is True or value in offered:
                values = {"values": [offered[-1] if value is True else value]}
                return self.add(name or verb, user, message, data | values)
        raise LookupError(f"no {verb} on {message.text}")

    def add(self, name, user, message, data):
        where = {"channel": message.channel.name, "message": message.id}
        self[name] = {"user": user.name, **where, "data": data}


async def records_of(pub):
    async with pub.database.read() as tx:
        settled = await tx.rows("SELECT number FROM tables WHERE phase = 'settled' ORDER BY 1")
    records = {}
    for (number,) in settled:
        pub.now += 3
        proof = await pub.slash(pub.ann, "verify", game=number)
        mark = re.search(r"Fingerprint\*\*\n`(.*)`", proof.text)[1]
        records[number] = {"fingerprint": mark, "file": json.loads(proof.files[0].data)}
    return records


async def scene_of(history):
    pub = history.pub
    async with pub.database.read() as tx:
        latest = await actions.latest_number(tx, pub.server)
    return {
        "now": pub.now,
        "server": pub.server,
        "role": history.role.id,
        "actions": latest,
        "users": {name: user.id for name, user in history.users.items()},
        "cases": history.cases,
        "channels": {
            channel.name: {
                "id": channel.id,
                "parent": channel.parent and channel.parent.name,
                "messages": [
                    (message.id, message.only_for and message.only_for.name)
                    for message in channel.messages.values()
                    if message.components
                ],
            }
            for channel in pub.here.guild.channels
        },
    }


def dump(database_file, path):
    with closing(sqlite3.connect(database_file)) as connection:
        path.write_text("\n".join([*connection.iterdump(), ""]), encoding="utf-8", newline="\n")
