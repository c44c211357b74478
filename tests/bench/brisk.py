"""Presses, and seconds of watching, in Can't Stop with nothing typed but the game.

The real bot runs on the tests' clock, which moves only while nobody has anything to press.
Each person makes the regular computer's choices. Every press counts, from the lobby on.
"""

import asyncio
import tempfile
from collections import Counter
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


async def play(pub, number, people, rng):
    """The presses of each person, and the seconds that passed."""
    await pub.wait(600)
    host, *guests = people
    shown, began, pressed = await pub.lobby("cant-stop", host), pub.now, Counter()
    seating = [(guest, "Join") for guest in guests] or [(host, "Add computer")]
    for user, label in (*seating, (host, "Start")):
        await pub.press(user, shown, label)
        pressed[user.name] += 1
    while not acting.is_over(shown):
        if moves := acting.moves_on(shown):
            table = (await pub.bot.landlord.look(pub.server, number)).table
            (seat,) = table.match.due
            wanted = ":" + encode_press(choice_of(table, seat, rng))
            (button,) = [button for button in moves if button.custom_id.endswith(wanted)]
            await pub.world.click(people[seat], shown, custom_id=button.custom_id)
            await pub.idle()
            pressed[people[seat].name] += 1
        else:
            await pub.wait(clock.TICK)
    return *(pressed[user.name] for user in people), pub.now - began


async def measure(how_many_people):
    """A series for each figure that `play` gives."""
    rng = Random(0)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("rules.table.play.salt_from", lambda _: "5a17" * 8)
        async with open_pub(str(Path(folder) / "pub.db"), patch) as pub:
            people = [pub.ann, pub.bob][:how_many_people]
            for user in people:
                await pub.prefer(user, text_board=True)  # pictures would only slow the run
            games = [await play(pub, number + 1, people, rng) for number in range(GAMES)]
            return zip(*games, strict=True)


def main():
    pressed, watched = asyncio.run(measure(1))
    print(
        f"Against the computer, {GAMES} games: {_average(pressed)} presses (target 45), "
        f"{_average(watched)} seconds of watching (target 30)",
        flush=True,
    )
    host, guest, _ = asyncio.run(measure(2))
    print(
        f"A duel, {GAMES} games: {_average(host)} presses by the host and "
        f"{_average(guest)} by the guest (target 65 each)"
    )


def _average(values):
    """With its standard error."""
    return f"{mean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"
