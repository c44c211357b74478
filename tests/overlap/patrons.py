"""One server's players, who keep a table, a night, a pool and a cup going by what they can see."""

from contextlib import suppress

from tests import acting
from tests.wire import Impossible, Perm
from tests.wire.world import NoAck

_QUESTION = {"question": "Rain on Saturday?", "outcomes": "Yes, No"}
_CARD = {"kind": "card", "outcomes": "Rovers v United, City v Town", "entry": 5}


class Patrons:
    def __init__(self, pub, rng, *, keen_on_pools):
        self.pub, self.world, self.rng = pub, pub.world, rng
        self.keen_on_pools = keen_on_pools
        guild = self.world.guild()
        self.server = guild.id
        self.duel, self.night, self.pool, self.cup = (
            self.world.channel(name, guild) for name in ("duel", "night", "pool", "cup")
        )
        self.players = [self.world.user(name) for name in ("Eve", "Fay", "Gus", "Hal", "Ivy")]
        self.moderator = self.world.user("Mo", Perm.MANAGE_GUILD)
        self._boards = {}
        self.chat = pub.chat(*self.players[:2])

    async def get_ready(self):
        """Begin again whatever has ended, and return the presses that they could make next."""
        for begin in (self._begin_duel, self._begin_night, self._post_a_result, self._open_cup):
            with suppress(Impossible, NoAck):  # somebody may be out of tokens
                await begin()
        tables = [*self._night_moves(), *await self._table_moves(), *self._cup_presses()]
        # Among many presses, a pool's few would seldom be the ones that meet the heartbeat.
        in_the_chat = await self._chats_move()
        return [*self._answers(), *in_the_chat, *(tables[-1:] if self.keen_on_pools else tables)]

    async def reset(self):
        question = await self.pub.slash(self.moderator, "admin reset", self.pool)
        return self._press(self.moderator, question, "Reset every wallet")

    async def erasure(self):
        """Of somebody with a stake in a pool, and a place in the cup if it takes entries."""
        leaver = self.world.user("Leaver")
        await self.pub.slash(leaver, "pool open", self.duel, **_QUESTION)
        await self.pub.slash(leaver, "pool enter", self.duel, outcome="No", amount=5)
        await self._press_newest(leaver, self.cup, "Join")
        question = await self.pub.slash(leaver, "me erase", self.pool)
        return self._press(leaver, question, "Erase my data")

    async def _begin_duel(self):
        host, guest, *_ = self.players
        if not await self._running("tables", self.duel):
            await self.pub.game("shut-the-box", host, guest, channel=self.duel, ante=5, timer=60)

    async def _begin_night(self):
        host, *guests = self.players
        if not await self._running("tables", self.night):
            lobby = await self.pub.slash(host, "night start", self.night, ante=5, timer=60)
            for guest in guests:
                await self.pub.press(guest, lobby, "Join")
            await self.pub.press(host, lobby, "Start")
        self._boards = {p: await self._press_newest(p, self.night, "My board") for p in guests}

    async def _post_a_result(self):
        host, *guests = self.players
        if self.keen_on_pools:  # each of them can agree only once
            self.pool = self.world.channel("pool", self.pool.guild)
            await self.pub.idle()
        if not await self._running("pools", self.pool):
            terms, right, wrong = self.rng.choice([(_QUESTION, "Yes", "No"), (_CARD, "1 X", "1 2")])
            await self.pub.slash(host, "pool open", self.pool, **terms)
            for player, outcome in ((host, right), *((guest, wrong) for guest in guests)):
                await self.pub.slash(player, "pool enter", self.pool, outcome=outcome, amount=5)
            await self.pub.slash(host, "pool close", self.pool)
            await self.pub.slash(host, "pool settle", self.pool, outcome=right)

    async def _open_cup(self):
        host, *guests = self.players
        if not await self._running("cups", self.cup):
            await self.pub.slash(host, "cup open shut-the-box", self.cup, ante=5, timer=60)
            for player in (host, *guests[:2]):
                await self._press_newest(player, self.cup, "Join")

    async def _chats_move(self):
        """Only a press can show a chat's table as it stands."""
        host, guest, *_ = self.players
        table = await self.pub.slash(host, "table show", self.chat)
        if table.ephemeral:
            table = await self.pub.game("shut-the-box", host, guest, channel=self.chat, ante=5)
        player = acting.whose_turn(table, self.players)
        return [self._press(player, table, acting.moves_on(table)[0].label)]

    def _night_moves(self):
        """The host makes none, so that there is always somebody to be timed out."""
        for player, board in self._boards.items():
            if board and (moves := acting.moves_on(board)):
                yield self._press(player, board, moves[0].label)

    async def _table_moves(self):
        presses = []
        for table in await self._running("tables"):
            if waiting := {"Join", "Ready"}.intersection(acting.labels(table)):
                presses += [self._press(player, table, min(waiting)) for player in self.players]
            elif player := "👉" in table.text and acting.whose_turn(table, self.players):
                presses += [self._press(player, table, m.label) for m in acting.moves_on(table)[:1]]
        return presses

    def _answers(self):
        """One loser gives none, so that there is always a time to dispute."""
        for player in self.players[2:]:
            answer = self.rng.choices(("Agree", "Dispute"), (19, 1))[0]
            if message := _newest(self.pool, answer):
                yield self._press(player, message, answer)

    def _cup_presses(self):
        for player, label in ((self.players[-1], "Join"), (self.players[0], "Start")):
            if (message := _newest(self.cup, label)) and self.rng.random() < 0.8:
                yield self._press(player, message, label)

    def _press(self, user, message, label):
        async def press():
            with suppress(Impossible, NoAck):  # it has been redrawn, or Discord is down
                await acting.press(self.world, user, message, label)

        return press

    async def _press_newest(self, user, channel, label):
        message = _newest(channel, label)
        return message and await self.pub.press(user, message, label)

    async def _running(self, kind, only_in=None):
        """The messages of those that have not ended."""
        async with self.pub.database.read() as tx:
            rows = await tx.rows(
                f"SELECT channel_id, message_id FROM {kind} "
                "WHERE server_id = ? AND closed_at IS NULL ORDER BY number",
                self.server,
            )
        found = ((self.world.channels[channel], message) for channel, message in rows)
        return [c.messages[m] for c, m in found if only_in in (None, c) and m in c.messages]


def _newest(channel, label):
    return next((m for m in reversed(channel.history()) if label in acting.labels(m)), None)
