"""Presses, and seconds of watching, in a default Can't Stop against the computer.

The real bot runs on the tests' clock, which moves only while the player has nothing to press.
The player makes the regular computer's choices. Presses include Add computer and Start.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, stdev

import pytest

from bot.due import clock
from cogs.table.screens.game import encode_press
from rules.games.coach import Level, coach_of
from rules.games.game import no_dice
from rules.table.play import presses
from tests import acting
from tests.pub import open_pub

GAMES = 40


def choice_of(table, seat, rng):
    """The button that holds what a regular would do."""
    coach, position = coach_of(table.terms.game), table.match.position
    move = coach.choose(position, seat, Level.REGULAR, rng)
    fitting = [press for press in presses(table, seat) if press[0] == move]
    if fitting[1:]:
        return move, coach.choose(position.play(seat, move, no_dice), seat, Level.REGULAR, rng)
    return fitting[0]


async def play(pub, number, pace, rng):
    await pub.wait(600)
    shown = await pub.lobby("cant-stop", pub.ann, pace=pace)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, shown, label)
    pressed, began = 2, pub.now
    while not acting.is_over(shown):
        if moves := acting.moves_on(shown):
            table = (await pub.bot.landlord.look(pub.server, number)).table
            wanted = ":" + encode_press(choice_of(table, 0, rng))
            (button,) = [button for button in moves if button.custom_id.endswith(wanted)]
            await pub.world.click(pub.ann, shown, custom_id=button.custom_id)
            await pub.idle()
            pressed += 1
        else:
            await pub.wait(clock.TICK)
    return pressed, pub.now - began


async def measure(pace, games):
    rng = Random(0)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("rules.table.play.salt_from", lambda _: "5a17" * 8)
        async with open_pub(str(Path(folder) / "pub.db"), patch) as pub:
            await pub.prefer(pub.ann, text_board=True)  # pictures would only slow the run
            return [await play(pub, number + 1, pace, rng) for number in range(games)]


def main(games=GAMES, paces=("quick", "normal")):
    for pace in paces:
        pressed, watched = zip(*asyncio.run(measure(pace, games)), strict=True)
        print(
            f"{pace}, {games} games: {_average(pressed)} presses, "
            f"{_average(watched)} seconds of watching",
            flush=True,
        )


def _average(values):
    """With its standard error."""
    return f"{mean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"
