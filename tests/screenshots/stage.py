"""Plays in simcord as a user would, with seeded dice and a clock that only `wait` moves."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from simcord.components import walk_components

from bot.cli.simulated_discord import simulate
from bot.kinds import new_context
from bot.table.workers import Workers
from cogs import locales
from storage.database.engines import open_database
from tests import acting
from tests.pub import EVERY_SERVER, NOON
from tests.screenshots.interpreter import Interpreter

REGULARS = ("Ann", "Bob", "Cid", "Dee")
MOST_MOVES = 2_000


class Shown:
    """A message as one viewer sees it, in the shape that `tests.acting` reads."""

    english = str
    """Puts what it shows back into English."""

    def __init__(self, message, viewer):
        self.message, self.viewer = message, viewer
        parts = list(walk_components([part.to_dict() for part in message.components]))
        self.text = "\n".join([message.content, *(p.get("content", "") for p in parts)]).strip()
        self.text = self.english(self.text)
        self.buttons = [SimpleNamespace(**part) for part in parts if "label" in part]
        for button in self.buttons:
            button.label = self.english(button.label)


class Stage:
    def __init__(self, simulation, clock):
        self.simulation, self._clock = simulation, clock
        self.env, self.bot, self.channel = simulation.env, simulation.bot, simulation.channel
        self.ann, self.bob, self.cid, self.dee = simulation.members

    @property
    def table(self):
        public = [m for m in self.channel.history() if not m.flags.ephemeral]
        shown = [Shown(message, self.ann) for message in public]
        return acting.table_in(SimpleNamespace(history=lambda: shown))

    def guest(self, name):
        return self.env.guild.add_member(self.env.create_user(name))

    async def slash(self, user, command, /, **options):
        named = {name.replace("_", "-"): value for name, value in options.items()}
        return self._answer(user, await user.slash(self.channel, command, **named))

    async def context_menu(self, user, name, target):
        return self._answer(user, await user.context_menu(self.channel, name, target))

    async def press(self, user, shown, label):
        found = [b for b in shown.buttons if label in (b.label, acting.label_of(b))]
        assert found, f"no button {label!r} among {acting.labels(shown)} on {shown.text!r}"
        return self._answer(user, await user.click(shown.message, custom_id=found[0].custom_id))

    async def wait(self, seconds):
        await self.bot.redraws.save()
        self._clock.now += seconds
        self.simulation.set_clock(self._clock.now)
        await self.bot.clock.do_chores(EVERY_SERVER)
        while tending := await self.bot.clock.tick(EVERY_SERVER):
            await asyncio.gather(*tending)
        await self.env.settle()

    async def lobby(self, game, *guests, **options):
        """Ann is the host."""
        await self.slash(self.ann, game if game == "night start" else f"play {game}", **options)
        for guest in guests:
            await self.press(guest, self.table, "Join")
        return self.table

    async def game(self, game, *guests, **options):
        return await self.press(self.ann, await self.lobby(game, *guests, **options), "Start")

    async def play(self, moves=MOST_MOVES, *, until=acting.is_over, choose=acting.sensible_move):
        """Play on at this channel's table for so many moves, or until it shows what is wanted."""
        for _ in range(moves):
            table = self.table
            if until(table) or acting.is_over(table):
                break
            if "My board" in acting.labels(table):
                await self.play_round(self.simulation.members)
            elif user := acting.whose_turn(table, self.simulation.members):
                await self.press(user, table, choose(table).label)
            else:
                await self.wait(2)
        return self.table

    async def play_round(self, players):
        """Where all play at once: each of these finishes the round on a private board."""
        for player in players:
            if "My board" not in acting.labels(table := self.table):
                return
            board = await self.press(player, table, "My board")
            heading = board.text.splitlines()[0]
            while acting.moves_on(board) and board.text.splitlines()[0] == heading:
                board = await self.press(player, board, acting.sensible_move(board).label)
        await self.wait(2)

    def _answer(self, user, result):
        assert result.acknowledged, result
        answer = Shown((result.response or result.followups[0]).message, user)
        assert "Something went wrong" not in answer.text
        return answer


@asynccontextmanager
async def open_stage(folder, language=locales.ENGLISH):
    clock = SimpleNamespace(now=NOON)
    secrets = (n.to_bytes(32, "big") for n in itertools.count(1))
    database = await open_database(str(folder / "stage.db"))
    try:
        context = new_context(database, lambda: clock.now, lambda: next(secrets))
        thinker = Workers()
        async with simulate(context, thinker, REGULARS) as simulation:
            with pytest.MonkeyPatch.context() as monkeypatch:
                if language != locales.ENGLISH:
                    monkeypatch.setattr(
                        Shown, "english", Interpreter(language, monkeypatch).english
                    )
                    await simulation.speak(language)
                yield Stage(simulation, clock)
            simulation.env.raise_errors()
    finally:
        await database.close()
