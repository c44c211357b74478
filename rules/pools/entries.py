"""Entering and withdrawing, and who may hold an entry."""

from collections.abc import Collection
from dataclasses import replace

from rules.pools import card
from rules.pools.actions import Enter
from rules.pools.state import Phase, Pool, Stake
from rules.pools.terms import Kind
from rules.refusal import Refusal, Stale
from rules.text.messages import Number, Tokens, msg, msg_n


def takes_entries(pool: Pool, now: float) -> bool:
    """The time decides, so a late clock lets no late entry in."""
    closes_at = pool.terms.closes_at
    return pool.phase is Phase.OPEN and (closes_at is None or now < closes_at)


def is_overdue(pool: Pool, now: float) -> bool:
    """Whether its time is up, and the clock has yet to close it."""
    return pool.phase is Phase.OPEN and not takes_entries(pool, now)


def enter(pool: Pool, action: Enter, now: float) -> Pool:
    _need_open(pool, now)
    player, earlier = action.player, pool.stakes.get(action.player)
    on = earlier.on if earlier and action.on is None else action.on
    _check_choice(pool, player, on)
    amount, picks = _amount_after(pool, action), _picks_after(pool, action)
    if earlier is None:
        _need_room(pool)
        stake = Stake(pool.version, amount, on, action.entropy, picks=picks)
    elif (on, amount, picks) == (earlier.on, earlier.amount, earlier.picks):
        raise Refusal(msg("You have already made that entry."), code="already-entered")
    else:
        if on != earlier.on:
            _need_unbound(pool, player)
        stake = replace(earlier, on=on, amount=amount, picks=picks)
    return replace(pool, stakes=pool.stakes | {player: stake}, former=pool.former - {player})


def check_may_enter(pool: Pool, player: int, on: int | None, now: float) -> None:
    """Refuse an entry that no amount could make good."""
    _need_open(pool, now)
    _check_choice(pool, player, on)


def withdraw(pool: Pool, player: int, now: float) -> Pool:
    _need_open(pool, now)
    need_entry(pool, player)
    _need_unbound(pool, player)
    return without(pool, [player])


def without(pool: Pool, players: Collection[int]) -> Pool:
    """With these players' entries given back."""
    gone = frozenset(players)
    stakes = {player: stake for player, stake in pool.stakes.items() if player not in gone}
    return replace(pool, stakes=stakes, former=pool.former | gone)


def change_players(pool: Pool, players: tuple[int, ...]) -> Pool:
    """Gives back each entry that a player may not hold, or whose backed players have all gone."""
    if pool.started or players == pool.players:
        raise Stale
    pool, playing = replace(pool, players=players), frozenset(players)

    def stands(player: int, stake: Stake) -> bool:
        if pool.terms.kind is Kind.PICK:
            return stake.on in playing and (player not in playing or stake.on == player)
        deserted = pool.draw is not None and playing.isdisjoint(pool.draw.held_by(player))
        return player not in playing and not deserted

    return without(pool, [p for p, stake in pool.stakes.items() if not stands(p, stake)])


def need_entry(pool: Pool, player: int) -> None:
    if player not in pool.stakes:
        raise Refusal(msg("You have no entry in this pool."), code="no-entry")


def check_answer(pool: Pool, answer: int | None) -> None:
    """Refuse what could not be this pool's result."""
    most = pool.terms.limits.largest_guess
    if pool.terms.kind is Kind.CLOSEST:
        if answer is None or abs(answer) > most:
            raise Refusal(
                msg(
                    "This pool needs a whole number from {least} to {most}.",
                    least=Number(-most),
                    most=Number(most),
                ),
                code="number-out-of-range",
            )
    elif answer not in pool.outcomes or pool.terms.kind is Kind.CARD:
        raise Refusal(msg("Choose one of this pool's outcomes."), code="choose-an-outcome")


def _check_choice(pool: Pool, player: int, on: int | None) -> None:
    kind = pool.terms.kind
    if player in pool.players and kind is not Kind.PICK:
        raise Refusal(
            msg("You are playing, so you cannot enter this pool."), code="players-cannot-enter"
        )
    if kind is Kind.SWEEPSTAKE and on is not None:
        raise Refusal(
            msg("A sweepstake deals its outcomes at the close, so you cannot choose one."),
            code="outcomes-are-dealt",
        )
    if kind in (Kind.PICK, Kind.CLOSEST) or on is not None:
        check_answer(pool, on)
    if player in pool.players and on != player:
        raise Refusal(
            msg("You are playing, so you can only back yourself."), code="back-only-yourself"
        )


def _picks_after(pool: Pool, action: Enter) -> str:
    if pool.terms.kind is not Kind.CARD:
        return ""
    changes = action.picks.replace(card.VOID, card.BLANK)
    if (picks := card.changed(card.picks_of(pool, action.player), changes)) == card.blank(pool):
        raise Refusal(msg("An entry needs at least one pick."), code="no-picks")
    return picks


def _amount_after(pool: Pool, action: Enter) -> int:
    entry, most = pool.terms.entry, pool.terms.limits.largest_stake
    if pool.terms.kind is not Kind.PICK:
        if action.amount not in (0, entry):
            raise Refusal(
                msg("The entry to this pool is fixed at {entry}.", entry=Tokens(entry)),
                code="entry-is-fixed",
            )
        return entry
    amount = pool.stake_of(action.player) + action.amount
    if action.amount < 0 or not 1 <= amount <= most:
        raise Refusal(
            msg("Your whole stake must be from 1 to {most}.", most=Tokens(most)),
            code="stake-out-of-range",
        )
    return amount


def _need_open(pool: Pool, now: float) -> None:
    if not takes_entries(pool, now):
        raise Refusal(
            msg("This pool has closed, so its entries cannot change."), code="pool-closed"
        )


def _need_room(pool: Pool) -> None:
    terms = pool.terms
    # The places on a night or a cup are not known until the close.
    has_places = terms.kind is Kind.SWEEPSTAKE and not terms.event
    most = len(terms.outcomes) if has_places else terms.limits.most_entries
    if len(pool.stakes) >= most:
        raise Refusal(
            msg_n(
                "This pool is full: it holds {count} entry.",
                "This pool is full: it holds {count} entries.",
                most,
            ),
            code="pool-full",
        )


def _need_unbound(pool: Pool, player: int) -> None:
    if player == pool.host and pool.host_is_bound:
        raise Refusal(
            msg("Others have entered your pool, so you cannot move or withdraw your entry."),
            code="host-entry-bound",
        )
