"""A card's fixtures and signs, and who has how many right.

Picks and results are strings with a sign for each fixture. The signs are a stored format.
"""

from collections.abc import Collection, Sequence
from operator import eq

from rules.pools.state import Pool
from rules.refusal import Refusal
from rules.text.messages import msg_n

HOME, DRAW, AWAY = PICKS = ("1", "X", "2")
VOID = "-"
BLANK = "?"
"""Not picked, or not known yet."""
UNCHANGED = "."
"""Only in an action."""

_ANSWERS = (VOID, *PICKS)


def blank(pool: Pool) -> str:
    return BLANK * len(pool.outcomes)


def changed(signs: str, changes: str) -> str:
    if len(changes) != len(signs) or not set(changes) <= {*_ANSWERS, BLANK, UNCHANGED}:
        raise Refusal(
            msg_n(
                "This card needs `1`, `X` or `2` for its {count} fixture.",
                "This card needs `1`, `X` or `2` for each of its {count} fixtures.",
                len(signs),
            ),
            code="card-needs-signs",
        )
    return "".join(
        old if new == UNCHANGED else new for old, new in zip(signs, changes, strict=True)
    )


def corrected(so_far: str, whole: str) -> str:
    """Its blanks stay, so that the card can be finished again if the result is withdrawn."""
    return "".join(old if old == BLANK else new for old, new in zip(so_far, whole, strict=False))


def picks_of(pool: Pool, player: int) -> str:
    return pool.stakes[player].picks if player in pool.stakes else blank(pool)


def as_answers(results: str) -> tuple[int, ...]:
    """A whole set of results, in the form in which every pool's result is posted."""
    return tuple(map(_ANSWERS.index, results))


def as_results(answers: Sequence[int]) -> str:
    return "".join(_ANSWERS[answer] for answer in answers)


def results_of(pool: Pool) -> str:
    """Those that have paid or are posted, or else those that have been filled in so far."""
    whole = pool.verdict or pool.hearing.posted
    return as_results(whole.answers) if whole and whole.answers else pool.results or blank(pool)


def rights_at(pool: Pool, results: str) -> dict[int, int]:
    """By player, earliest first."""
    played = results.replace(BLANK, VOID)
    return {player: sum(map(eq, stake.picks, played)) for player, stake in pool.stakes.items()}


def leaders(pool: Pool, results: str) -> list[int]:
    """There are none until somebody has one right."""
    counted = rights_at(pool, results)
    most = max(counted.values(), default=0)
    return [player for player, right in counted.items() if right == most > 0]


def could_win_more(pool: Pool, winners: Collection[int]) -> set[int]:
    """Those who share the pot with somebody whom other results would leave behind."""
    slips = {pool.stakes[player].picks for player in winners}
    apart = {own for own in slips if not all(_covers(other, own) for other in slips)}
    return {player for player in winners if pool.stakes[player].picks in apart}


def _covers(picks: str, others: str) -> bool:
    return all(theirs in (BLANK, own) for own, theirs in zip(picks, others, strict=True))
