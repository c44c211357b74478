"""Badges. Each is a pure test of one result and of the career that it belongs to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from rules.games.coach import Level
from rules.games.game import Conquers, InRounds
from rules.games.match import Step
from rules.table import Table
from rules.text.messages import msg, msg_in


class Badge(StrEnum):
    """The values are stored."""

    FIRST_WIN = "first-win"
    THREE_WINS = "three-wins"
    CROWD = "crowd"
    COMEBACK = "comeback"
    EXPERT = "expert"
    SHUT_BOX = "shut-box"
    TWO_BOXES = "two-boxes"
    THREE_COLUMNS = "three-columns"
    NO_BUST = "no-bust"
    PERFECT_DAILY = "perfect-daily"
    DAILY_EXPERT = "daily-expert"
    DAILY_WEEK = "daily-week"
    SIDE_BET = "side-bet"
    LONG_ODDS = "long-odds"
    CUP = "cup"


@dataclass(frozen=True)
class Deed:
    """What one player did in one game, daily box, pool or cup."""

    won: bool = False
    """Against other people, and not by a walkover."""
    people: int = 0
    came_back: bool = False
    beat_expert: bool = False
    boxes_shut: int = 0
    columns_in_a_turn: int = 0
    turns_without_a_bust: int = 0
    """All of their turns, if the game has busts and they had none."""
    perfect_daily: bool = False
    beat_expert_at_daily: bool = False
    daily_streak: int = 0
    bet_returned: float = 0
    pool_returned: float = 0
    """Both are multiples of the stake."""
    won_cup: bool = False


class Career(Protocol):
    @property
    def best_streak(self) -> int: ...


class Condition(NamedTuple):
    emoji: str
    name: str
    needs: str
    is_met: Callable[[Deed, Career], bool]


BADGES = {
    Badge.FIRST_WIN: Condition(
        "🍺",
        msg_in("a badge", "First Pint"),
        msg("Win a game against another person."),
        lambda deed, _: deed.won,
    ),
    Badge.THREE_WINS: Condition(
        "🎩",
        msg_in("a badge", "Hat Trick"),
        msg("Win three games in a row against people."),
        lambda deed, career: deed.won and career.best_streak >= 3,
    ),
    Badge.CROWD: Condition(
        "🍻",
        msg_in("a badge", "Toast of the Pub"),
        msg("Win a game of four or more people."),
        lambda deed, _: deed.won and deed.people >= 4,
    ),
    Badge.COMEBACK: Condition(
        "🔔",
        msg_in("a badge", "Last Orders"),
        msg("Go into the last round in last place, and win."),
        lambda deed, _: deed.won and deed.came_back,
    ),
    Badge.EXPERT: Condition(
        "🤖",
        msg_in("a badge", "Giant Killer"),
        msg("Win a game against the expert."),
        lambda deed, _: deed.beat_expert,
    ),
    Badge.SHUT_BOX: Condition(
        "📦",
        msg_in("a badge", "Closing Time"),
        msg("Shut every tile in one turn."),
        lambda deed, _: deed.boxes_shut >= 1,
    ),
    Badge.TWO_BOXES: Condition(
        "🔒",
        msg_in("a badge", "Lock-In"),
        msg("Shut the box twice in one game."),
        lambda deed, _: deed.boxes_shut >= 2,
    ),
    Badge.THREE_COLUMNS: Condition(
        "🏔️",
        msg_in("a badge", "Top Shelf"),
        msg("Take three columns in one turn."),
        lambda deed, _: deed.columns_in_a_turn >= 3,
    ),
    Badge.NO_BUST: Condition(
        "🧗",
        msg_in("a badge", "Not a Drop Spilt"),
        msg("Win a climb of five or more turns with no bust."),
        lambda deed, _: deed.won and deed.turns_without_a_bust >= 5,
    ),
    Badge.PERFECT_DAILY: Condition(
        "🎯",
        msg_in("a badge", "Perfect Pour"),
        msg("Make only the best choices in a daily box."),
        lambda deed, _: deed.perfect_daily,
    ),
    Badge.DAILY_EXPERT: Condition(
        "🍀",
        msg_in("a badge", "Happy Hour"),
        msg("Score less than the expert in a daily box."),
        lambda deed, _: deed.beat_expert_at_daily,
    ),
    Badge.DAILY_WEEK: Condition(
        "🪑",
        msg_in("a badge", "The Usual"),
        msg("Finish the daily box seven days in a row."),
        lambda deed, _: deed.daily_streak >= 7,
    ),
    Badge.SIDE_BET: Condition(
        "👂",
        msg_in("a badge", "Hot Tip"),
        msg("Treble a side bet as a spectator."),
        lambda deed, _: deed.bet_returned >= 3,
    ),
    Badge.LONG_ODDS: Condition(
        "🐎",
        msg_in("a badge", "Dark Horse"),
        msg("Win five times your entry from a pool."),
        lambda deed, _: deed.pool_returned >= 5,
    ),
    Badge.CUP: Condition(
        "🏆",
        msg_in("a badge", "Silver Tankard"),
        msg("Win a cup whose final is played."),
        lambda deed, _: deed.won_cup,
    ),
}
"""In the order in which they are shown. Never make one harder: the audit tests old badges again."""


def earned_by(deed: Deed, career: Career) -> list[Badge]:
    return [badge for badge, condition in BADGES.items() if condition.is_met(deed, career)]


def beat_expert(table: Table, seat: int) -> bool:
    """Sharing first place with it is not beating it."""
    places = table.game_on.places
    experts = [places[n] for n, each in enumerate(table.seats) if each.level is Level.EXPERT]
    return places[seat] == 1 and min(experts, default=1) > 1


def came_back(table: Table, seat: int) -> bool:
    """Whether the seat was behind all the others before the last round, and none of them left."""
    match, position = table.game_on, table.game_on.position
    if not isinstance(position, InRounds) or match.forfeits or match.abandoned:
        return False
    last = (position.playoff_from or len(position.scores[seat])) - 1
    rivals = [scores for n, scores in enumerate(position.scores) if n != seat and scores[last:]]
    own = sum(position.scores[seat][:last])
    return bool(rivals) and all(own > sum(scores[:last]) for scores in rivals)


def columns_taken(table: Table, seat: int) -> tuple[int, int]:
    """How many in the game's last turn, and how many before it."""
    position = table.game_on.position
    if not isinstance(position, Conquers):
        return 0, 0
    last = len(position.just_conquered(seat))
    return last, len(position.conquered(seat)) - last


def most_columns_in_a_turn(steps: Iterable[Step], seat: int) -> int:
    """A column is taken only as a turn ends, so one step holds all that a turn took."""
    most = 0
    for step in steps:
        before, after = step.before.position, step.after.position
        # Asking a protocol is slow, and few steps end a turn.
        ended = before.turn != after.turn or step.after.over
        if ended and isinstance(before, Conquers) and isinstance(after, Conquers):
            most = max(most, len(after.conquered(seat)) - len(before.conquered(seat)))
    return most
