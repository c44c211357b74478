"""Who may post a result, correct it or withdraw it, and how long it then waits."""

from dataclasses import replace

from rules.pools import card, entries, settling
from rules.pools.actions import FillIn, Post, Settle
from rules.pools.payouts import payouts
from rules.pools.state import Over, Phase, Pool, Poster, Posting
from rules.pools.terms import Kind
from rules.refusal import Refusal
from rules.text.messages import Moment, msg, msg_n

Answers = tuple[int, ...]

_KEEP_THE_CARD = (Poster.HOST, Poster.MODERATOR)
"""If an entrant could fill in a false result, the host might post it with the last true one."""


def settle(pool: Pool, action: Settle, now: float) -> Pool:
    check_may_settle(pool, action, now)
    answers, places = (action.answer, *action.runners_up), len(pool.terms.prizes)
    for answer in answers:
        entries.check_answer(pool, answer)
    if not len(answers) == len(set(answers)) == places:
        raise Refusal(
            msg_n(
                "This pool's result is {count} outcome.",
                "This pool's result is {count} different outcomes, in order, winner first.",
                places,
            ),
            code="result-needs-places",
        )
    return post(pool, action, answers, now)


def fill_in(pool: Pool, action: FillIn, now: float) -> Pool:
    role = check_may_settle(pool, action, now)
    if pool.terms.kind is not Kind.CARD:
        raise Refusal(msg("Choose one of this pool's outcomes."), code="choose-an-outcome")
    results = card.changed(card.results_of(pool), action.results)
    if card.BLANK not in results:
        if role in _KEEP_THE_CARD:
            pool = replace(pool, results=card.corrected(pool.results, results))
        return post(pool, action, card.as_answers(results), now)
    if not may_post_in_part(pool, role):
        raise Refusal(
            msg("Give a result for every fixture, or `-` for one that was not played."),
            code="card-needs-every-result",
        )
    return replace(pool, results=results)


def may_post_in_part(pool: Pool, role: Poster) -> bool:
    return role in _KEEP_THE_CARD and card.BLANK in card.results_of(pool)


def check_may_settle(pool: Pool, action: Post, now: float) -> Poster:
    """Refuse somebody whose result would not be taken, whatever it was."""
    if not pool.is_running:
        raise Over
    if pool.terms.event:
        raise Refusal(
            msg("A pool on a night or a cup is settled by its result."), code="pool-settles-itself"
        )
    if pool.phase is Phase.OPEN:
        raise Refusal(
            msg("This pool is still open. It must close before it can be settled."),
            code="pool-still-open",
        )
    role = _role(pool, action, None, now)
    if _own(pool, action.player, role):
        _need_a_change_left(pool, action.player)
    return role


def post(pool: Pool, poster: Post, answers: Answers, now: float) -> Pool:
    """With no answers, the result is that every stake comes back."""
    player, role = poster.player, _role(pool, poster, answers, now)
    if earlier := _own(pool, player, role):
        if earlier.answers == answers:
            raise Refusal(msg("You have already posted that result."), code="same-result")
        pool = _spend_a_change(pool, player)
    return _put_up(pool, Posting(answers, player, role), now)


def retract(pool: Pool, player: int, now: float) -> Pool:
    """Whatever a ruling had set aside stands again."""
    hearing = pool.hearing
    if hearing.posted is None or hearing.posted.by != player:
        raise Refusal(msg("Only whoever posted a result can withdraw it."), code="not-your-result")
    pool = _spend_a_change(pool, player)
    if hearing.ruling is None:
        return pool.with_hearing(claim=None)
    pool = pool.with_hearing(ruling=None)
    return _put_up(pool, hearing.claim, now) if hearing.claim else pool


def may_change(pool: Pool, poster: int) -> bool:
    return pool.hearing.changed_by.count(poster) < pool.waits.most_changes


def wait_for(pool: Pool, role: Poster, now: float) -> float:
    terms, waits = pool.terms, pool.waits
    if role is Poster.HOST:
        # Those who were given days to enter need not be looking in the next ten minutes.
        life = max(now, terms.closes_at or now) - terms.opened_at
        return min(max(life, waits.shortest), terms.limits.agree_within)
    if role is Poster.ENTRANT:
        return waits.for_an_entrant
    return waits.shortest if role is Poster.MODERATOR else terms.limits.agree_within


def entrants_may_settle_at(pool: Pool) -> float | None:
    if pool.closed_at is None or pool.terms.event:
        return None
    return max(pool.closed_at + pool.terms.limits.anyone_settles_after, pool.terms.decided_at or 0)


def _put_up(pool: Pool, posting: Posting, now: float) -> Pool:
    """Its wait starts now, and nobody has agreed but its poster."""
    hearing, poster = pool.hearing, posting.by
    wait, number = wait_for(pool, posting.role, now), hearing.postings + 1
    # A poster who alone would lose must still press Agree, so that one slip pays nobody.
    alone = settling.concerned(pool, posting.answers) == {poster}
    agreed = frozenset(() if alone else [poster])
    posting = Posting(posting.answers, poster, posting.role, number, wait, now + wait, agreed)
    pool = pool.with_hearing(postings=number, warned=False)
    if posting.role.rules:
        return pool.with_hearing(ruling=posting)
    disputers = tuple(each for each in hearing.disputers if each != poster)
    pool = pool.with_hearing(claim=posting, disputers=disputers)
    return settling.start_dispute(pool, now) if disputers else pool


def _own(pool: Pool, player: int, role: Poster) -> Posting | None:
    """What they would be correcting."""
    earlier = pool.hearing.ruling if role.rules else pool.hearing.claim
    return earlier if earlier and earlier.by == player else None


def _role(pool: Pool, poster: Post, answers: Answers | None, now: float) -> Poster:
    """The strongest in which they may post these answers. None stands for any."""
    player, hearing = poster.player, pool.hearing
    if pool.is_for_a_moderator(poster):
        return Poster.MODERATOR
    if hearing.ruling and hearing.ruling.by != player:
        raise settling.Ruled
    if not (poster.moderator and (hearing.disputers or hearing.ruling)) or pool.terms.event:
        return _ordinary_role(pool, player, now)
    if poster.owner:
        return Poster.OWNER
    may_rule_at = hearing.disputed_at + pool.waits.before_a_staked_ruling
    if now >= may_rule_at and (answers is None or _gains_nothing(pool, player, answers)):
        return Poster.STAKED_MODERATOR
    try:
        return _ordinary_role(pool, player, now)
    except Refusal:
        raise Refusal(
            msg(
                "You have a stake, so you can only uphold the posted result or rule against "
                "your own entry, and only from {time}.",
                time=Moment(may_rule_at, "f"),
            ),
            code="staked-ruling",
        ) from None


def _gains_nothing(pool: Pool, moderator: int, answers: Answers) -> bool:
    claim = pool.hearing.claim
    upholds, paid = claim is not None and claim.answers == answers, payouts(pool, answers)
    loses_for_free = moderator in pool.stakes and moderator not in paid
    return upholds or loses_for_free or paid.get(moderator, 0) < pool.stake_of(moderator)


def _ordinary_role(pool: Pool, player: int, now: float) -> Poster:
    if pool.hearing.ruling:
        raise settling.Ruled
    if player == pool.host:
        return Poster.HOST
    if player not in pool.stakes or (opens_at := entrants_may_settle_at(pool)) is None:
        raise Refusal(
            msg("Only the host or a moderator can settle this pool."), code="cannot-settle-pool"
        )
    if (claim := pool.hearing.claim) and claim.by != player:
        raise Refusal(
            msg("A result has already been posted. You can agree to it or dispute it."),
            code="result-already-posted",
        )
    if now < opens_at:
        raise Refusal(
            msg(
                "The host still has time to settle this pool. Any entrant can {when}.",
                when=Moment(opens_at),
            ),
            code="too-soon-to-settle",
        )
    return Poster.ENTRANT


def _spend_a_change(pool: Pool, player: int) -> Pool:
    _need_a_change_left(pool, player)
    return pool.with_hearing(changed_by=(*pool.hearing.changed_by, player))


def _need_a_change_left(pool: Pool, player: int) -> None:
    if not may_change(pool, player):
        raise Refusal(
            msg("You have changed your result as often as you may. A moderator can replace it."),
            code="no-changes-left",
        )
