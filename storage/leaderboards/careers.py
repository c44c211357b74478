"""Each player's figures over every game and all time."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from storage.database import Transaction
from storage.leaderboards.result import Result
from storage.sql import marks, upsert


class Career(NamedTuple):
    games: int = 0
    hinted: int = 0
    """These games are in no other figure, but for what a lone player did before the hint."""
    contests: int = 0
    """Games against other people. Only they make wins and streaks."""
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    boxes_shut: int = 0
    busts: int = 0
    net: int = 0
    biggest_pot: int = 0

    def after(self, result: Result) -> "Career":
        seated = result.place is not None
        if result.hinted:
            return self._replace(
                hinted=self.hinted + seated,
                boxes_shut=self.boxes_shut + result.boxes_shut * result.before_hint,
                busts=self.busts + result.busts * result.before_hint,
            )
        streak = (self.streak + 1) * result.won if result.contested else self.streak
        return Career(
            games=self.games + seated,
            hinted=self.hinted,
            contests=self.contests + result.contested,
            wins=self.wins + result.won,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            boxes_shut=self.boxes_shut + result.boxes_shut,
            busts=self.busts + result.busts,
            net=self.net + result.net,
            biggest_pot=max(self.biggest_pot, result.prize),
        )


KEY = ("player",)
VALUES = Career._fields


async def load(tx: Transaction, server: int, players: Collection[int]) -> dict[int, Career]:
    rows = await tx.rows(
        f"SELECT player, {', '.join(VALUES)} FROM careers "
        f"WHERE server_id = ? AND player IN ({marks(players)})",
        *(server, *players),
    )
    return dict.fromkeys(players, Career()) | {row[0]: Career(*row[1:]) for row in rows}


async def add(
    tx: Transaction,
    server: int,
    results: Sequence[Result],
    before: Mapping[int, Career] | None = None,
) -> dict[int, Career]:
    """Returns the careers as they now stand. `before` spares a read, if they are loaded already."""
    if not results:
        return {}
    before = before or await load(tx, server, [result.player for result in results])
    after = {result.player: before[result.player].after(result) for result in results}
    rows = [(server, player, *career) for player, career in after.items()]
    await tx.run_many(upsert("careers", KEY, VALUES), rows)
    return after
