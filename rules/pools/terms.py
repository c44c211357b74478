"""What a pool is about, and its limits. These fields are a stored format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from rules.pots import PODIUM, WINNER_TAKES_ALL
from rules.refusal import Refusal
from rules.text.messages import Duration, Moment, Number, msg, msg_n
from rules.tokens import MOST_AT_ONCE

_HOUR = 60 * 60
_DAY = 24 * _HOUR

USUAL_LIFE = _DAY
SHORTEST_LIFE = 60
LONGEST_LIFE = 366 * _DAY
"""Until the close, and then again until the result is expected."""
MOST_OUTCOMES = 64
MOST_FIXTURES = 20
LONGEST_QUESTION = 200
LONGEST_OUTCOME = 80
VERSUS = " v "
PRIZES = {"winner": WINNER_TAKES_ALL, "70/30": (70, 30), "50/30/20": PODIUM}


class Kind(StrEnum):
    PICK = "pick"
    SWEEPSTAKE = "sweepstake"
    CLOSEST = "closest"
    CARD = "card"


@dataclass(frozen=True)
class Event:
    """The night or cup that a pool is on."""

    kind: Literal["night", "cup"]
    number: int


@dataclass(frozen=True)
class Limits:
    """Every number that a replay needs. A pool keeps those with which it opened."""

    last_bets: float
    """How long before the close they are called."""
    agree_within: float
    """The longest wait for a host's result, and the wait for a ruling by somebody with a stake."""
    anyone_settles_after: float
    refund_after: float
    most_entries: int
    largest_stake: int
    largest_guess: int


LIMITS = Limits(
    last_bets=60,
    agree_within=12 * _HOUR,
    anyone_settles_after=_DAY,
    refund_after=14 * _DAY,
    most_entries=5_000,
    largest_stake=MOST_AT_ONCE,
    largest_guess=10**15,
)
"""For new pools."""


@dataclass(frozen=True)
class Waits:
    """The numbers for a result and for the lack of one. A pool keeps them as it does its limits."""

    shortest: float
    for_an_entrant: float
    before_a_staked_ruling: float
    most_changes: int
    warning: float
    """How long before a refund for age it is announced."""
    extension: float
    most_extensions: int


WAITS = Waits(
    shortest=10 * 60,
    for_an_entrant=3 * _DAY,
    before_a_staked_ruling=3 * _DAY,
    most_changes=2,
    warning=3 * _DAY,
    extension=30 * _DAY,
    most_extensions=2,
)


@dataclass(frozen=True)
class Terms:
    """Build it with `draw_up`, which checks it."""

    kind: Kind
    limits: Limits
    question: str = ""
    outcomes: tuple[str, ...] = ()
    """Numbered from 1. A card's are its fixtures. A pool on an event takes the event's players."""
    entry: int = 0
    """The fixed stake. A `pick` has none."""
    closes_at: float | None = None
    """None for a pool that stays open until its event starts."""
    event: Event | None = None
    waits: Waits | None = None
    """None for as long as a pool is under the rules of `format_2`."""
    opened_at: float = 0
    prizes: tuple[int, ...] = WINNER_TAKES_ALL
    """A sweepstake's, in per cent."""
    decided_at: float | None = None
    """When the result is expected."""
    heading: str = ""
    """What was pasted above a card's fixtures."""
    times_typed: tuple[str, str] = ("", "")
    """`closes` and `decided` in the host's words, such as "saturday 3pm", for the next pool."""


def draw_up(
    kind: Kind,
    *,
    now: float,
    question: str = "",
    outcomes: Sequence[str] = (),
    entry: int = 0,
    closes_at: float | None = None,
    event: Event | None = None,
    prizes: tuple[int, ...] = WINNER_TAKES_ALL,
    decided_at: float | None = None,
) -> Terms:
    """The terms of a new pool, under today's limits."""
    question, outcomes = _tidy(question), tuple(filter(None, map(_tidy, outcomes)))
    if not question and event is None and kind is not Kind.CARD:
        raise Refusal(
            msg("A pool needs a question, or a night or a cup to be on."),
            code="pool-needs-question",
        )
    if len(question) > LONGEST_QUESTION:
        raise Refusal(
            msg_n(
                "A question can have at most {count} character.",
                "A question can have at most {count} characters.",
                LONGEST_QUESTION,
            ),
            code="question-too-long",
        )
    _check_outcomes(kind, outcomes, event)
    _check_entry(kind, entry)
    if prizes != WINNER_TAKES_ALL and (kind is not Kind.SWEEPSTAKE or len(outcomes) < len(prizes)):
        raise Refusal(
            msg("`prizes` is for a sweepstake on a question, with an outcome for every prize."),
            code="prizes-need-a-sweepstake",
        )
    if closes_at is None:
        closes_at = None if event else now + USUAL_LIFE
    elif not now + SHORTEST_LIFE <= closes_at <= now + LONGEST_LIFE:
        raise Refusal(
            msg(
                "A pool must close between {soonest} and {latest} from now.",
                soonest=Duration(SHORTEST_LIFE),
                latest=Duration(LONGEST_LIFE),
            ),
            code="closes-out-of-range",
        )
    terms = Terms(kind, LIMITS, question, outcomes, entry, closes_at, event, WAITS, now, prizes)
    return decided(terms, decided_at)


def decided(terms: Terms, decided_at: float | None) -> Terms:
    """With the time at which the result is expected, if anybody has said."""
    closes_at = terms.closes_at
    if decided_at is None:
        return replace(terms, decided_at=None)
    if terms.event or closes_at is None:
        raise Refusal(
            msg("A pool on a night or a cup is settled by its result."), code="pool-settles-itself"
        )
    if not closes_at <= decided_at <= closes_at + LONGEST_LIFE:
        raise Refusal(
            msg(
                "The result must be due within a year after the close, which is on {close}. "
                "You gave {time}.",
                close=Moment(closes_at, "F"),
                time=Moment(decided_at, "F"),
            ),
            code="decided-out-of-range",
        )
    return replace(terms, decided_at=decided_at)


def _check_entry(kind: Kind, entry: int) -> None:
    if kind is Kind.PICK:
        if entry:
            raise Refusal(
                msg("In a `pick` everyone chooses their own stake, so leave `entry` out."),
                code="pick-has-no-entry",
            )
    elif not (least := 0 if kind is Kind.CARD else 1) <= entry <= LIMITS.largest_stake:
        raise Refusal(
            msg(
                "This kind of pool needs an `entry` from {least} to {most}.",
                least=least,
                most=Number(LIMITS.largest_stake),
            ),
            code="pool-needs-entry",
        )


def _check_outcomes(kind: Kind, outcomes: Sequence[str], event: Event | None) -> None:
    if kind is Kind.CLOSEST:
        if event and event.kind == "cup":
            raise Refusal(
                msg("A cup has no winning total to guess. Choose `pick` or `sweepstake`."),
                code="closest-on-cup",
            )
        if outcomes:
            raise Refusal(
                msg("In `closest` everyone guesses a number, so leave `outcomes` out."),
                code="closest-has-no-outcomes",
            )
    elif kind is Kind.CARD and (event or not _are_fixtures(outcomes)):
        raise Refusal(
            msg_n(
                "A card needs from 2 to {count} fixture, each written like `Rovers v United`.",
                "A card needs from 2 to {count} fixtures, each written like `Rovers v United`.",
                MOST_FIXTURES,
            ),
            code="card-needs-fixtures",
        )
    elif event:
        if outcomes:
            raise Refusal(
                msg("The players are this pool's outcomes, so leave `outcomes` out."),
                code="players-are-outcomes",
            )
    elif not 2 <= len(outcomes) <= MOST_OUTCOMES:
        raise Refusal(
            msg_n(
                "A pool needs from 2 to {count} outcome, with commas between them.",
                "A pool needs from 2 to {count} outcomes, with commas between them.",
                MOST_OUTCOMES,
            ),
            code="outcome-count",
        )
    elif max(map(len, outcomes)) > LONGEST_OUTCOME:
        raise Refusal(
            msg_n(
                "An outcome can have at most {count} character.",
                "An outcome can have at most {count} characters.",
                LONGEST_OUTCOME,
            ),
            code="outcome-too-long",
        )
    elif len({text.casefold() for text in outcomes}) < len(outcomes):
        raise Refusal(msg("Two of the outcomes are the same."), code="outcomes-repeat")


def _are_fixtures(outcomes: Sequence[str]) -> bool:
    return 2 <= len(outcomes) <= MOST_FIXTURES and all(VERSUS in text for text in outcomes)


def _tidy(text: str) -> str:
    return " ".join(text.split())
