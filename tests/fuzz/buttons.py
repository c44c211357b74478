"""Presses on the real bot, in the server that release 1.1 left, which is full of things to press.

An input names a kept press for its channel and message, and then gives a user, the parts of a
custom id, and a menu's values or a form's fields. It is a fault if the bot logs an error, gives no
answer, or sends what Discord would refuse. Presses build on each other, so a fault may need the
earlier ones, which are in its report.
"""

import asyncio
import json
import logging
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import pytest

from cogs.kit import replies
from storage.database.engines import sqlite
from tests import keepsake
from tests.cogs.pseudo.walker import controls
from tests.keepsake import v1_1
from tests.keepsake.looking import move_in
from tests.keepsake.opening import open_keepsake
from tests.pub import open_pub
from tests.wire import File, Message, Perm
from tests.wire.messages import COMPONENTS_V2, Interaction, Kind, walk

LONGEST = 1_000
IS_JSON = True
PRESSES_AN_EVENING = 400
"""Then the server is put back, because they have used up most of its games."""
SCENE, KEPT = keepsake.read(v1_1.SCENE), keepsake.read(v1_1.PRESSES)
POOLS, ROLES = SCENE["pools"], SCENE["roles"]
OPEN, POSTED = POOLS["pick, open"], POOLS["closest, posted by its host"]
FORM = {"question": "Snow?", "outcomes": "A v B, C v D", "entry": "5", "closes": "2h"}
NEWER = [
    ("Dee", "pool-expect:OPEN_CARD", None),
    ("Dee", "pool-expected:OPEN_CARD", {"decided": "3d"}),
    ("Ann", "card-pick:OPEN_CARD:1X.:2", None),
    ("Ann", "card-pick-at:OPEN_CARD:1..", ["2"]),
    ("Dee", "card-result:CLOSED_CARD:1X.:2", None),
    ("Dee", "card-result-at:CLOSED_CARD:1..", ["2"]),
    ("Ann", "card-picks:CLOSED_CARD", None),
    ("Bob", "pool-opened-as:card", FORM | {"decided": "3d"}),
    ("Gus", f"pool-entered:{POOLS['closest, open']}:0", {"guess": "42"}),
    ("Dee", f"pool-settled:{POOLS['closest, closed 13 days ago']}", {"number": "42"}),
    ("Dee", f"pool-again:{POOLS['pick, agreed']}", None),
    ("Dee", f"pool-close-yes:{POOLS['sweepstake, open']}", None),
    ("Dee", f"pool-cancel-yes:{POOLS['closest, open']}", None),
    ("Dee", f"pool-retract:{POSTED}", None),
    ("Dee", f"pool-wait:{POOLS['pick, closed 13 days ago']}", None),
    ("Ann", "pool-view", [str(OPEN)]),
    ("Ann", "pool-past-pick", [str(POOLS["pick, agreed"])]),
    *(("Ann", each, None) for each in ("pool-page:0", "pool-past:2:0", "pool-leave-it")),
    *(("Ann", each, None) for each in ("how:canoga", "how-page:cant-stop:1", "full-rules:canoga")),
    ("Ann", "all-games", None),
    *(("Oz", f"{verb}:canoga", None) for verb in ("play-computer", "offer-computer")),
    ("Oz", "thread:cant-stop:0:3,0,1,2,1,,", None),
    ("Dee", f"shop-buy-anyway:{ROLES['guest']}:20:30:0", None),
    ("Mod", f"shop-add:{ROLES['blue']}:20:30:1", None),
    ("Mod", f"admin-roles:{ROLES['champion']}:{ROLES['leader']}:{ROLES['box']}:1", None),
    ("Mod", "admin-import-ids:IMPORT:0", ["0"]),
    ("Mod", "admin-import-amounts:IMPORT:0", ["1", "2"]),
    *(("Mod", each, None) for each in ("admin-import:IMPORT", "admin-earlier:47", "checklist")),
]
"""What 1.1 left no press of. The capitals stand for what each evening begins by making."""
ELSEWHERE = [
    ("resign", "Dee", "claim:6624119", None),
    ("start", "Ann", "ready:6624115", None),
    *(("DM", "Roy", verb, None) for verb in ("export-all", "erase-where")),
    ("DM", "Roy", f"erase-all:{SCENE['users']['Roy']}", None),
]
PLACES = KEPT | {"DM": {"channel": "DM", "message": 1, "data": {}}}


def seeds():
    presses = [("pool-close", user, id, given) for user, id, given in NEWER] + ELSEWHERE
    presses += [
        (name, old["user"], old["data"]["custom_id"].removeprefix("pd:"), _given(old["data"]))
        for name, old in KEPT.items()
    ]
    return [
        json.dumps([at, user, id.split(":"), given]).encode() for at, user, id, given in presses
    ]


def _given(data):
    if "components" not in data:
        return data.get("values")
    fields = (each["component"] for each in data["components"])
    return {
        each["custom_id"]: each.get("value", "".join(each.get("values", ()))) for each in fields
    }


def words():
    presses = [json.loads(seed) for seed in seeds()]
    parts = {part for _, _, id, _ in presses for part in id}
    large = [str(sign * number) for sign in (1, -1) for number in (2**31, 10**18 - 1)] * 20
    return [*sorted(parts), *SCENE["users"], *large, *" ,=/²۱-", "9" * 40, "99991231"]


def read(data):
    try:
        at, user, parts, given = json.loads(data)
        old, user = PLACES[at], "Roy" if at == "DM" else str(user)
        sent = _as_discord_sends(":".join(["pd", *map(str, parts)]), given)
    except (ValueError, TypeError, KeyError, RecursionError):
        return False
    prepare()
    return _evening.runner.run(_evening.press(old, user, sent))


def _as_discord_sends(custom_id, given):
    def text(value, most=100):
        return str(value).encode(errors="ignore").decode()[:most]

    data = {"custom_id": text(custom_id)}
    if isinstance(given, dict):
        fields = (
            {"type": 4, "custom_id": text(k), "value": text(v, 4_000)} for k, v in given.items()
        )
        return data | {"components": [{"type": 18, "component": each} for each in fields]}
    if isinstance(given, list):
        return data | {"component_type": 3, "values": [text(each) for each in given[:25]]}
    return data | {"component_type": 2}


class _Evening(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.faults, self.refused, self.pressed = [], set(), []

    def emit(self, record):
        self.faults.append(self.format(record))

    async def open(self):
        folder = self.stack.enter_context(TemporaryDirectory())
        patch, report = self.stack.enter_context(pytest.MonkeyPatch.context()), replies.report

        async def noting(interaction, error):
            self.refused.add(interaction.id)
            await report(interaction, error)

        patch.setattr(replies, "report", noting)
        patch.setattr("bot.limits.COSTLY_COMMANDS_A_MINUTE", 10_000)
        patch.setattr("tests.wire.world.ACK_WINDOW", 60)  # libFuzzer keeps the time
        patch.setattr(sqlite, "_WRITER_SETTINGS", (*sqlite._WRITER_SETTINGS, "synchronous = OFF"))
        logging.root.addHandler(self)
        self.stack.callback(logging.root.removeHandler, self)
        enter = self.stack.enter_async_context
        database = await enter(open_keepsake(f"{folder}/old.db", v1_1.DUMP))
        self.pub = await enter(open_pub(f"{folder}/blank.db", patch))
        self.users, self.channels = await move_in(self.pub, database, SCENE, v1_1.UPGRADE_TAKES)
        self.made = await self._make_what_is_newer()

    async def _make_what_is_newer(self):
        pub, users, made = self.pub, self.users, {}
        self.channels["DM"] = pub.chat(users["Roy"])
        pub.world.edit_role(users["Mod"].roles[0], permissions=Perm.MANAGE_ROLES, position=20)
        for name in "OPEN_CARD", "CLOSED_CARD":
            pub.here = self.channels["pub" if name == "OPEN_CARD" else "help"]
            terms = {"kind": "card", "outcomes": "A v B, C v D, E v F", "entry": 1}
            made[name] = _first_field(await pub.slash(users["Dee"], "pool open", **terms))
        for user in "Ann", "Bob":
            await pub.slash(users[user], "pool enter", outcome="1 X 2")
        await pub.slash(users["Dee"], "pool close")
        file = File("1.csv", f"{users['Ann'].id},5,6".encode())
        made["IMPORT"] = _first_field(await pub.slash(users["Mod"], "admin import", file=file))
        return made

    async def press(self, old, user, data):
        pub, channel = self.pub, self.channels[old["channel"]]
        for name, value in self.made.items():
            data["custom_id"] = data["custom_id"].replace(name, value)[:100]
        message = channel.messages.get(old["message"])
        if message is None or message.deleted:
            message = Message(channel, old["message"], flags=COMPONENTS_V2)
            channel.messages[message.id] = message
        kind = Kind.MODAL_SUBMIT if "components" in data else Kind.COMPONENT
        action = Interaction(kind, self.users.get(user, self.users["Mod"]), channel, message)
        self.pressed.append((user, old["channel"], data))
        pub.now += 1
        await pub.world._interact(action, data | {"resolved": old["data"].get("resolved", {})})
        await pub.idle()
        if action.original and controls(action.original, "admin-import-amounts"):
            self.made["IMPORT"] = _first_field(action.original)  # each answer has a new key
        # It may ask after a channel that was deleted, or a player who has left.
        self.faults += [str(call) for call in pub.world.rejected if call.status != 404]
        pub.world.rejected.clear()
        faults, self.faults = self.faults, []
        assert not faults, "\n".join([*map(str, self.pressed), *faults])
        return action.id not in self.refused


def _first_field(message):
    ids = (each.get("custom_id", "").split(":") for each in walk(message.components))
    return next(parts[2] for parts in ids if parts[2:])


_evening = None


def prepare():
    global _evening
    if _evening and len(_evening.pressed) >= PRESSES_AN_EVENING:
        close()
    if not _evening:
        _evening = _Evening()
        _evening.runner.run(_evening.open())


def close():
    global _evening
    evening, _evening = _evening, None
    with evening.runner:
        evening.runner.run(evening.stack.aclose())
