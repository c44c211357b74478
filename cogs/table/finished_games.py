"""What a replay and a review draw, whether of a table's game or of a daily attempt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from bot.table.replays import Moves, Replays
from cogs.games import GameView, Player, view_of
from cogs.kit import text
from cogs.kit.voice import tr
from cogs.table.screens.absence import resigned
from cogs.table.screens.counting import is_walkover
from cogs.table.screens.scene import Scene
from rules import daily
from rules.games.game import Position, Rules
from rules.games.match import Step
from rules.table.current_tuning import COLOURS
from storage.daily.played import Played
from storage.players import Person
from storage.table.sitting import Sitting


@dataclass(frozen=True, kw_only=True)
class FinishedGame:
    id: int
    """What stands for it in a button."""
    name: str
    review_title: str
    moves: Moves
    board: GameView[Position, Rules]
    night: bool
    together: bool
    # The rest go by seat.
    seated: Sequence[int]
    """The players' numbers."""
    players: Sequence[Player]
    badges: Sequence[str]
    places: Sequence[int]
    forfeited: Collection[int]
    resigned: Collection[int] = ()
    walkover: bool = False

    def by_place(self) -> list[int]:
        return sorted(range(len(self.places)), key=self.places.__getitem__)

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]


def of_table(sitting: Sitting, replays: Replays) -> FinishedGame:
    scene, table = Scene(sitting), sitting.table
    assert table.result
    return FinishedGame(
        id=table.number,
        name=scene.game_name,
        review_title=tr("Review of game {number}", number=table.number),
        moves=replays.of_table(sitting),
        board=scene.board,
        night=table.terms.night,
        together=scene.together,
        seated=[seat.player for seat in table.seats],
        players=scene.players,
        badges=[scene.badge(seat) for seat in range(len(table.seats))],
        places=table.result.places,
        forfeited=table.game_on.forfeited,
        resigned=resigned(table),
        walkover=is_walkover(sitting),
    )


def of_attempt(past: Played) -> FinishedGame:
    async def replay() -> list[Step]:
        return list(past.run.steps)

    box, number = past.box, past.attempt.number
    key = "attempt", number, box.dice.commitment
    return FinishedGame(
        id=id_of_attempt(number),
        name=name_of_day(box.day),
        review_title=tr("Review of the daily box of {date}", date=box.day.isoformat()),
        moves=Moves(past.server, daily.TERMS.game_name, key, replay),
        board=view_of(daily.TERMS.game),
        night=False,
        together=daily.RULES.together,
        seated=[past.person.number],
        players=[lone_player(past.person)],
        badges=[""],
        places=[1],
        forfeited=(),
    )


def name_of_day(day: date) -> str:
    return tr("Daily box") + f" · {day}"


def lone_player(person: Person) -> Player:
    plain = text.plain_name(person)
    return Player(text.name_as_markup(plain), plain, COLOURS[0])


def id_of_attempt(number: int) -> int:
    """Tables and attempts share their buttons, and no table's number is negative."""
    return -number


def attempt_in(game: int) -> int | None:
    """The number of the attempt that a button's id stands for, unless it is a table's."""
    return -game if game < 0 else None
