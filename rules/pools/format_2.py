"""The logs that 1.1 wrote, in which a result could pay at once. Never change what these do.

A log holds only what was allowed, so nothing is refused here. A pool that is still running
leaves these rules by `Adopt`, which comes before any new action.
"""

from dataclasses import replace

from rules.pools import actions as do
from rules.pools import entries, lapsing, posting, settling, timing
from rules.pools.payouts import winnings
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Poster, Posting, Verdict, Why


def after(pool: Pool, action: do.Action, now: float) -> Pool | None:
    """None if the action does today what it did then."""
    verdict = pool.verdict
    match action:
        case do.Adopt():
            return _adopt(pool, action, now)
        case do.Cancel(player):
            as_host = player == pool.host and not pool.host_is_bound
            disputed = verdict and verdict.disputed_by
            return refund(pool, Why.CANCELLED if as_host and not disputed else Why.MODERATOR)
        case do.Settle(player, answer) if pool.is_impartial(player):
            return settling.pay(pool, Verdict((answer,), player))
        case do.Settle(player, answer):
            pays_at = now + pool.terms.limits.agree_within
            losers = frozenset(_losers(pool, (answer,)))
            return _once_agreed(pool, Verdict((answer,), player, pays_at, losers), player)
        case do.Agree(player) if verdict:
            return _once_agreed(pool, verdict, player)
        case do.Dispute(player) if verdict:
            return replace(pool, verdict=Verdict(verdict.answers, verdict.by, disputed_by=player))
        case do.Erase(player) if not entries.takes_entries(pool, now):
            given_up = replace(pool.stakes[player], given_up=True)
            pool = replace(pool, stakes=pool.stakes | {player: given_up})
            is_awaited = verdict and player in verdict.awaited
            return _once_agreed(pool, verdict, player) if verdict and is_awaited else pool
        case do.TimeUp() if pool.phase is Phase.CLOSED:
            lapses_at = lapsing.refund_at(pool) or now
            if verdict and verdict.pays_at is not None and verdict.pays_at <= lapses_at:
                return settling.pay(pool, verdict)
            return refund(pool, Why.UNSETTLED)
        case do.GiveTime(seconds) if verdict and verdict.pays_at is not None:
            pays_at = min(verdict.pays_at + seconds, now + pool.terms.limits.agree_within)
            pool = timing.give_time(pool, seconds, now)
            return replace(pool, verdict=replace(verdict, pays_at=pays_at))
        case _:
            return None


def _losers(pool: Pool, answers: tuple[int, ...]) -> set[int]:
    winners = winnings(pool, answers)
    return {p for p, stake in pool.stakes.items() if p not in winners and not stake.given_up}


def _once_agreed(pool: Pool, verdict: Verdict, player: int) -> Pool:
    verdict = replace(verdict, awaited=verdict.awaited - {player})
    return replace(pool, verdict=verdict) if verdict.awaited else settling.pay(pool, verdict)


def _adopt(pool: Pool, action: do.Adopt, now: float) -> Pool:
    """A posted result keeps its agreement and its dispute, and gets the whole of today's wait."""
    terms = replace(pool.terms, waits=action.waits, opened_at=action.opened_at)
    verdict, pool = pool.verdict, replace(pool, terms=terms, verdict=None)
    if verdict is None or verdict.by is None:
        return pool
    role = Poster.HOST if verdict.by == pool.host else Poster.ENTRANT
    wait = max(posting.wait_for(pool, role, now), (verdict.pays_at or now) - now)
    agreed = set() if verdict.disputed_by else _losers(pool, verdict.answers) - verdict.awaited
    claim = Posting(
        verdict.answers, verdict.by, role, 0, wait, now + wait, frozenset({verdict.by, *agreed})
    )
    if verdict.disputed_by is None or pool.stakes[verdict.disputed_by].given_up:
        return pool.with_hearing(claim=claim)
    pool = pool.with_hearing(claim=claim, disputers=(verdict.disputed_by,))
    return settling.start_dispute(pool, now)
