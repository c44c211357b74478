"""A driver for tests: it sits players at a table, presses their buttons and keeps the log."""

import hashlib
from collections import Counter
from dataclasses import replace
from random import Random

from rules.contest import Entry
from rules.dice import THE_TABLE, DerivedDice
from rules.games.game import Move
from rules.table import Terms, apply, open_table, play, timing
from rules.table import actions as do


class LoadedDice:
    """Shows the faces that a test has asked for. Seat `first` starts."""

    commitment = "loaded"

    def __init__(self, first=0):
        self.first, self.faces = first, []

    def die(self, salt, seat, number, sides=6):
        return self.first + 1 if seat == THE_TABLE else self.faces.pop(0)


def seeded_dice(seed):
    return DerivedDice(hashlib.sha256(f"seed {seed}".encode()).digest())


class Sitting:
    """A lobby with players 1 to `people` in seats 0 onwards. The dice are loaded unless given."""

    def __init__(self, game="shut-the-box", options=None, people=2, dice=None, **terms):
        self.dice, self.now = dice or LoadedDice(), 0
        opening = do.Open(1, Terms(game, **terms).agree(options or {}), self.dice.commitment)
        self.table = open_table(opening, self.now)
        self.log, self.steps, self.balances = [Entry(opening, self.now)], [], Counter()
        for player in range(1, people + 1):
            self.join(player)

    @property
    def position(self):
        return self.table.game_on.position

    @property
    def due(self):
        return sorted(self.table.game_on.due)

    @property
    def gains(self):
        """Each wallet's change, where it has one."""
        return {a.owner: n for a, n in self.balances.items() if a.kind == "wallet" and n}

    def do(self, action):
        outcome = apply(self.table, action, self.dice, self.now)
        self.table = outcome.table
        self.log.append(Entry(action, self.now))
        self.steps += outcome.steps
        for source, target, amount, _ in outcome.transfers:
            assert amount > 0
            self.balances[source] -= amount
            self.balances[target] += amount
            assert source.kind in ("wallet", "house") or self.balances[source] >= 0
        return self

    def join(self, player):
        return self.do(do.Join(player, entropy=player, ante=self.table.ante))

    def start(self):
        return self.do(do.Start(self.table.host, entropy=0))

    def forfeit(self, seat):
        return self.do(do.Leave(self.table.seats[seat].player, may_forfeit=True))

    def arrange(self, **fields):
        """Skip ahead to a position."""
        match = replace(self.table.game_on, position=replace(self.position, **fields))
        self.table = replace(self.table, match=match)
        return self

    def button(self, seat, press):
        return do.Play(self.table.seats[seat].player, seat, self.table.seats[seat].presses, press)

    def press(self, *moves, seat=None):
        seat = self.due[0] if seat is None else seat
        return self.do(self.button(seat, tuple(map(Move.parse, moves))))

    def roll(self, *faces, seat=None):
        self.dice.faces = list(faces)
        return self.press(f"roll {len(faces)}", seat=seat)

    def offered(self, seat=None):
        presses = play.presses(self.table, self.due[0] if seat is None else seat)
        return [", ".join(map(str, press)) for press in presses]

    def time_out(self):
        """Wait for the next deadline, or for the table to close."""
        times = [timing.closes_at(self.table), *(seat.deadline for seat in self.table.seats)]
        self.now = min(time for time in times if time is not None)
        return self.do(do.TimeUp())

    def press_any(self, chance):
        seat = chance.choice(self.due)
        return self.do(self.button(seat, chance.choice(play.presses(self.table, seat))))

    def play_out(self, seed=0):
        chance = Random(seed)
        while self.table.is_running:
            self.press_any(chance)
        return self
