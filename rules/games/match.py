"""One playing of a game: its position, its dice and its forfeits. It knows seats, not people."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import THE_TABLE, Dice
from rules.games.game import Move, Position, Roll, Rules, places
from rules.refusal import Refusal
from rules.text.messages import msg


@dataclass(frozen=True)
class Moved:
    seat: int
    move: Move


@dataclass(frozen=True)
class Absent:
    """Seats whose time ran out, and seats that forfeit, at one moment. A seat can be both."""

    timed_out: frozenset[int] = frozenset()
    forfeited: frozenset[int] = frozenset()


Event = Moved | Absent


@dataclass(frozen=True)
class Match:
    position: Position
    salt: str
    thrown: tuple[int, ...]
    """How many dice each seat has thrown."""
    computers: frozenset[int] = frozenset()
    forfeits: tuple[frozenset[int], ...] = ()
    """Who went, earliest first."""
    abandoned: bool = False
    """All who were left went together, so their standing decides."""

    @classmethod
    def begin(
        cls, rules: Rules, players: int, computers: frozenset[int], salt: str, dice: Dice
    ) -> "Match":
        first = dice.die(salt, THE_TABLE, 0, sides=players) - 1
        return cls(rules.begin(players, first), salt, (0,) * players, computers)

    @property
    def people(self) -> frozenset[int]:
        """The seats of the people who can still win."""
        return self.position.playing - self.computers

    @property
    def over(self) -> bool:
        return self.abandoned or not self.position.due or not self.people

    @property
    def due(self) -> frozenset[int]:
        return frozenset() if self.over else self.position.due

    @property
    def forfeited(self) -> frozenset[int]:
        return frozenset().union(*self.forfeits)

    @property
    def places(self) -> tuple[int, ...]:
        """By seat. Those who forfeited come last, the latest to go first."""
        shame = {seat: n for n, seats in enumerate(self.forfeits[::-1], 1) for seat in seats}
        seats = range(len(self.thrown))
        return places([(shame.get(seat, 0), *self.position.standing(seat)) for seat in seats])


class Step(NamedTuple):
    before: Match
    event: Event
    dice: Roll
    after: Match


def advance(match: Match, event: Event, dice: Dice) -> Step:
    """Refuses anything that the position does not offer."""
    if match.over:
        raise Refusal(msg("This game is over."), code="game-over")
    if isinstance(event, Absent):
        return Step(match, event, (), _without(match, event))
    if event.seat not in match.due:
        raise Refusal(msg("It is not your turn."), code="not-your-turn")
    if event.move not in match.position.moves(event.seat):
        raise Refusal(msg("That move is not on offer."), code="move-not-offered")

    thrown, faces = list(match.thrown), list[int]()

    def throw(seat: int, how_many: int) -> Roll:
        roll = tuple(dice.die(match.salt, seat, thrown[seat] + n) for n in range(how_many))
        thrown[seat] += how_many
        faces.extend(roll)
        return roll

    position = match.position.play(event.seat, event.move, throw)
    return Step(match, event, tuple(faces), replace(match, position=position, thrown=tuple(thrown)))


def _without(match: Match, absent: Absent) -> Match:
    position, late, gone = match.position, absent.timed_out, absent.forfeited
    if not (late or gone) or not late <= position.due or not gone <= position.playing:
        raise Refusal(
            msg("Only a seat that is still playing can time out or forfeit."),
            code="seat-not-playing",
        )
    if gone == position.playing:
        return replace(
            match, position=position.time_out(late) if late else position, abandoned=True
        )
    # Forfeits go first, so that a round which ends now is judged without them.
    if gone:
        position = position.leave(gone)
        match = replace(match, forfeits=(*match.forfeits, gone))
    if late := late & position.due:
        position = position.time_out(late)
    return replace(match, position=position)
