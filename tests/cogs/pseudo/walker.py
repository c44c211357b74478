"""Types commands and presses buttons, knowing them by their verbs and never by their words."""

import inspect
import re
from collections import deque

from cogs.kit.screen import PREFIX
from tests.cogs.pseudo.english import english_in, texts_in
from tests.wire import File, Impossible, Perm
from tests.wire.messages import BUTTON, SELECTS, TEXT_INPUT, Kind, walk
from tests.wire.slash import GROUP, SUBCOMMAND, USER_COMMAND

MOVES = ("move", "pick")
LEFT_TO_SCENES = {*MOVES, "start", "cancel", "leave", "rematch", "play", "erase", "resign"}
LEFT_TO_SCENES |= {"language", "my-language"}
"""These end the screen that is being explored, so only a scene presses them."""
MOST_OF_A_MENU = 6
WORDS = "Ωμέγα"
"""Whatever a user types is shown as it is, so the walk types no ASCII."""


def verb_of(control):
    prefix, verb, *_ = f"{control.get('custom_id')}:".split(":")
    return verb if prefix == PREFIX else None


def controls(message, *verbs):
    usable = (c for c in walk(message.components) if verb_of(c) and not c.get("disabled"))
    return [control for control in usable if not verbs or verb_of(control) in verbs]


def leaves(nodes, path=()):
    """Each command that can be typed, with its options."""
    for node in nodes:
        options, name = node.get("options", []), (*path, node["name"])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
            yield from leaves(options, name)
        else:
            yield " ".join(name), options


class Walker:
    """`ann`, `bob`, `cid` and `dee` are players, and `mod` is a moderator."""

    def __init__(self, pub, refused):
        self.pub, self.world = pub, pub.world
        self.ann, self.bob, self.cid, self.dee = pub.ann, pub.bob, pub.cid, pub.dee
        self.mod = pub.world.user("Μώ", Perm.USUAL | Perm.MANAGE_GUILD)
        self.users = [self.ann, self.bob, self.cid, self.dee, self.mod]
        for user, name in zip(self.users, ("Άννα", "Μπομπ", "Σιντ", "Ντη"), strict=False):
            user.name = name
        synced = self.world.commands[None]
        self.commands = dict(leaves(c for c in synced if c.get("type", 1) == 1))
        self.user_commands = [c["name"] for c in synced if c.get("type") == USER_COMMAND]
        self._refused, self._tried, self._done = refused, set(), {}

    def channel(self, **details):
        return self.world.channel(WORDS.lower(), **details)

    def newest(self, verb, channel=None):
        """The public message that has such a control. A reminder posts a table afresh."""
        shown = [m for m in (channel or self.pub.here).history() if controls(m, verb)]
        assert shown, f"no message has {verb}"
        return shown[-1]

    # One step. Each returns the message that answers it, if there is one.

    async def slash(self, user, command, channel=None, /, **options):
        named = {name.replace("_", "-"): value for name, value in options.items()}
        action = await self.world.slash(user, channel or self.pub.here, command, **named)
        return await self._answer(action, f"/{command}")

    async def press(self, user, message, verb, value=None):
        """The first button or menu with that verb."""
        found = controls(message, verb)
        assert found, f"no {verb} among {[verb_of(c) for c in controls(message)]}: {message.text}"
        return await self.use(user, message, found[0], value)

    async def use(self, user, message, control, value=None):
        """It may have left the message since it was seen."""
        if control.get("type", BUTTON) == BUTTON:
            action = await self.world.press(user, message, control["custom_id"])
        else:
            value = self._choices(control)[0] if value is None else value
            action = await self.world.choose(user, message, control, value)
        return await self._answer(action, verb_of(control))

    # Many steps

    async def explore(self, user, message, *, spare=LEFT_TO_SCENES):
        """Use each kind of control on a message, and on all that they lead to, once a scene."""
        waiting = deque(self._untried(user, message, spare))
        while waiting:
            shown, control, value = waiting.popleft()
            if not shown.deleted:
                answer = await self.use(user, shown, control, value)
                waiting.extend(self._untried(user, answer, spare))

    async def every_command(self, user, channel=None, *, starting="", explore=True):
        """With its required options and its suggestions. With no channel, each gets a new one."""
        for command, options in self.commands.items():
            if not command.startswith(starting):
                continue
            where = channel or self.channel()
            await self.pub.idle()
            given = {o["name"]: self._sample(o, user) for o in options if o.get("required")}
            try:
                await self.suggest(user, command, where)
                answer = await self.slash(user, command, where, **given)
            except Impossible:
                continue  # It is hidden from this user. The test names any that nobody reaches.
            if explore:
                await self.explore(user, answer)
        for name in self.user_commands if not starting else ():
            action = await self.world.context_menu(user, channel or self.pub.here, name, self.bob)
            await self._answer(action, name)

    async def suggest(self, user, command, channel=None):
        for name in (o["name"] for o in self.commands[command] if o.get("autocomplete")):
            await self.world.autocomplete(
                user, channel or self.pub.here, command, name, **{name: ""}
            )
            self._done[object()] = f"/{command} {name}:"

    async def lobby(self, command, host, *guests, channel=None, **options):
        table = await self.slash(host, command, channel, **options)
        for guest in guests:
            await self.press(guest, table, "join")
        return table

    async def game(self, command, host, *guests, channel=None, **options):
        table = await self.lobby(command, host, *guests, channel=channel, **options)
        await self.press(host, table, "start")
        return table

    async def play(self, table, moves=500):
        """To the end, or for so many moves, taking each of the moves on offer in rotation."""
        for count in range(moves):
            sitting = await self.pub.bot.landlord.look_in(self.pub.server, table.channel.id)
            if sitting is None or not sitting.table.is_running:
                break
            due = {sitting.table.seats[seat].player for seat in sitting.table.match.position.due}
            people = {user: sitting.person_of(user.id) for user in self.users}
            user = next((user for user, me in people.items() if me and me.number in due), None)
            board = table
            if user and not controls(table, *MOVES) and controls(table, "board"):
                board = await self.press(user, table, "board")
            if user and (offered := controls(board, *MOVES)):
                await self.use(user, board, offered[count % len(offered)])
            else:
                await self.pub.wait(2)

    # What came of it

    def english(self):
        """Each line that had some, with its English words."""
        calls = (call for call in self.world.calls if "/applications/" not in call.path)
        lines = {line for c in calls for text in texts_in(c.body) for line in _lines(text)}
        return {line: words for line in lines if (words := english_in(line))}

    def reached(self):
        """A command or a verb that was only ever refused has not shown its screen."""
        return {
            what for interaction, what in self._done.items() if interaction not in self._refused
        }

    def reachable(self):
        cogs = map(type, self.pub.bot.cogs.values())
        methods = (m for cog in cogs for _, m in inspect.getmembers(cog, inspect.isfunction))
        return {
            *(method.verb for method in methods if hasattr(method, "verb")),
            *self.user_commands,
            *(f"/{command}" for command in self.commands),
            *(
                f"/{command} {option['name']}:"
                for command, options in self.commands.items()
                for option in options
                if option.get("autocomplete")
            ),
        }

    async def _answer(self, action, what):
        await self.pub.idle()
        self._done[action.id] = what
        if action.modal and action.kind is not Kind.MODAL_SUBMIT:
            fields = (c for c in walk(action.modal["components"]) if "custom_id" in c)
            values = {c["custom_id"]: value for c in fields if (value := self._filling(c))}
            return await self._answer(
                await self.world.submit(action, values), verb_of(action.modal)
            )
        return action.followups[-1] if action.followups else action.original

    def _untried(self, user, message, spare):
        for control in controls(message) if message else ():
            if verb_of(control) in spare:
                continue
            values = [None] if control["type"] == BUTTON else self._choices(control)
            for value in values[:MOST_OF_A_MENU]:
                kind = re.sub(r"\d+", "", f"{verb_of(control)} {control.get('label')} {value}")
                if (user, kind) not in self._tried:
                    self._tried.add((user, kind))
                    yield message, control, value

    def _choices(self, menu):
        if "options" in menu:
            return [option["value"] for option in menu["options"]]
        return [{6: self.world.role(WORDS), 8: self.pub.here}.get(menu["type"], self.bob)]

    def _filling(self, field):
        if field["type"] == TEXT_INPUT:
            return field.get("value") or ("10d" if field["custom_id"] == "decided" else "10")
        return self._choices(field)[0] if field["type"] in SELECTS or "options" in field else None

    def _sample(self, option, user):
        if option.get("choices"):
            return option["choices"][0]["value"]
        if option["type"] == 8:
            return self.world.role(WORDS)
        if option["type"] == 11:
            return File("1.csv", f"{self.cid.id},10".encode())
        number = max(1, option.get("min_value", 1))
        other = self.ann if user is self.bob else self.bob
        samples = {3: WORDS, 4: number, 5: True, 6: other, 7: self.pub.here, 9: other, 10: number}
        return samples.get(option["type"])


def _lines(text):
    return [text] if "```" in text else text.splitlines()
