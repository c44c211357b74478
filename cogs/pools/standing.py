"""How a pool stands: its bars, its draw or its guesses, and in the end its winners."""

from cogs.kit import text
from cogs.kit.voice import tr, tr_n
from cogs.pools.view import MOST_ROWS, PoolView, best_paid, guess, listed_entrants
from rules.pools import Kind, Phase, payouts
from rules.text.messages import Listed, Number, Tokens

_BAR = 10
_SAMPLE_STAKE = 10
_MOST_WINNERS = 10


def rows(view: PoolView, width: int) -> list[str]:
    """`width` is the most that a name or an outcome may take."""
    pool = view.pool
    if pool.phase is Phase.REFUNDED and not pool.draw:
        return []
    if pool.terms.kind is Kind.PICK:
        return _bars(view, width)
    if pool.terms.kind is Kind.CLOSEST:
        return _guesses(view, width)
    return _deal(view, width) if pool.draw else _hat(view, width)


def pot(view: PoolView) -> str:
    pool = view.pool
    return tr_n(
        "💰 {pot} from {count} entry",
        "💰 {pot} from {count} entries",
        len(pool.stakes),
        pot=Tokens(pool.total, bold=True),
    )


def winners(view: PoolView) -> list[str]:
    pool = view.pool
    best = best_paid(pool)[:_MOST_WINNERS]
    found = [
        tr(
            "🏆 {player} gets {amount} for {stake}",
            player=view.name(player, 20),
            amount=Tokens(pool.paid[player], bold=True),
            stake=Number(pool.stake_of(player)),
        )
        for player in best
    ]
    return found + _more(len(pool.paid) - len(best))


def _bars(view: PoolView, width: int) -> list[str]:
    pool, backing = view.pool, payouts.backing(view.pool)
    if not backing:
        return [tr("Nobody has joined yet. Each player who does can be backed here.")]
    total, answers = pool.total, pool.verdict.answers if pool.paid and pool.verdict else ()
    back = payouts.would_return(pool, _SAMPLE_STAKE) if pool.phase is Phase.OPEN and total else {}
    shown = list(backing)
    if pool.terms.event:
        shown = sorted(shown, key=lambda n: (n not in answers, -backing[n].staked))[:MOST_ROWS]
    found = []
    for outcome in shown:
        staked, backers = backing[outcome]
        share = staked / total if total else 0
        filled = max(round(share * _BAR), min(staked, 1))
        title = f"{'✅ ' * (outcome in answers)}**{view.outcome(outcome, width)}**"
        if back:
            title += " · " + tr(
                "{stake} returns {amount}", stake=_SAMPLE_STAKE, amount=Number(back[outcome])
            )
        backed = tr_n(
            "{staked} · {count} backer",
            "{staked} · {count} backers",
            backers,
            staked=Number(staked),
        )
        bar = f"-# `{'█' * filled}{'░' * (_BAR - filled)}`"
        found += [title, f"{bar} {backed}" if backers else bar]
    return found + _more(len(backing) - len(shown))


def _hat(view: PoolView, width: int) -> list[str]:
    pool = view.pool
    hat = [view.outcome(n, width) for n in pool.outcomes[:MOST_ROWS]]
    return [
        tr("In the hat: {outcomes}", outcomes=Listed(hat)) if hat else "",
        *_more(len(pool.outcomes) - len(hat)),
        _entrants(view, width),
        "-# "
        + tr_n(
            "{entry} to enter, and {count} place. The dice deal out the hat at the close.",
            "{entry} to enter, and {count} places. The dice deal out the hat at the close.",
            len(pool.outcomes),
            entry=Tokens(pool.terms.entry),
        ),
    ]


def _deal(view: PoolView, width: int) -> list[str]:
    pool, draw = view.pool, view.pool.draw
    assert draw
    answers = pool.verdict.answers if pool.paid and pool.verdict else ()
    dealt = sorted(zip(draw.outcomes, draw.holders, strict=True), key=lambda d: d[0] not in answers)
    found = [
        f"{'✅ ' * (outcome in answers)}**{view.outcome(outcome, width)}** · "
        + view.name(holder, min(width, text.LONGEST_NAME))
        for outcome, holder in dealt[: 2 * MOST_ROWS]
    ]
    return found + _more(len(dealt) - len(found))


def _guesses(view: PoolView, width: int) -> list[str]:
    pool = view.pool
    if pool.phase is Phase.OPEN:
        how = tr(
            "{entry} to enter. Guesses are hidden until the close, and the nearest wins.",
            entry=Tokens(pool.terms.entry),
        )
        return [_entrants(view, width), f"-# {how}"]
    guesses = pool.guesses_seen_by(None)
    listed = list(dict.fromkeys([*best_paid(pool), *listed_entrants(pool)]))[:MOST_ROWS]
    shown = sorted(listed, key=guesses.__getitem__)
    found = [
        f"{'✅ ' * (player in pool.paid)}**{guess(guesses[player])}** · "
        + view.name(player, min(width, text.LONGEST_NAME))
        for player in shown
    ]
    return found + _more(len(guesses) - len(shown))


def _entrants(view: PoolView, width: int) -> str:
    pool = view.pool
    if not 0 < len(pool.stakes) <= MOST_ROWS:
        return ""
    names = (view.name(player, min(width, text.LONGEST_NAME)) for player in pool.stakes)
    return tr("Entered: {players}", players=Listed(names))


def _more(left_out: int) -> list[str]:
    return ["-# " + tr_n("and {count} more", "and {count} more", left_out)] if left_out else []
