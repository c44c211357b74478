"""How a pool stands: its bars, its draw or its guesses, and in the end its winners."""

import math

from cogs.kit import text
from cogs.kit.voice import tr, tr_n, translate
from cogs.pools import card
from cogs.pools.view import MOST_ROWS, PoolView, bars, best_paid, guess, listed_entrants
from rules.pools import Kind, Phase, Pool, payouts
from rules.pools.terms import MOST_OUTCOMES
from rules.text.messages import Joined, Listed, Number, Percent, Tokens

_BAR = 10
_SAMPLE_STAKE = 10
_MOST_WINNERS = 10
_LONGEST_IN_A_LIST = 20


def rows(view: PoolView, width: int) -> list[str]:
    """`width` is the most that a name or an outcome may take."""
    pool = view.pool
    if pool.phase is Phase.REFUNDED and not (pool.draw or (pool.verdict and view.ranking)):
        return []
    if pool.terms.kind is Kind.PICK:
        return _bars(view, width) + _who_may_enter(pool)
    if pool.terms.kind is Kind.CLOSEST:
        return _guesses(view, width) + _who_may_enter(pool)
    if pool.terms.kind is Kind.SWEEPSTAKE:
        return _deal(view, width) if pool.draw else _hat(view, width) + _who_may_enter(pool)
    found = card.rows(view, width)
    if pool.phase is Phase.OPEN:
        found += [f"-# {card.terms(pool)}", _entrants(view, width)]
    return found


def pot(view: PoolView) -> str:
    pool, entries = view.pool, len(view.pool.stakes)
    if pool.terms.kind is Kind.CARD and not pool.terms.entry:
        return tr_n("📝 {count} entry", "📝 {count} entries", entries)
    total = tr_n(
        "💰 {pot} from {count} entry",
        "💰 {pot} from {count} entries",
        entries,
        pot=Tokens(pool.total, bold=True),
    )
    return text.lines(total, _prizes(pool))


def winners(view: PoolView) -> list[str]:
    best = best_paid(view.pool)[:_MOST_WINNERS]
    found = [won(view, player, view.name(player, 20), with_stake=True) for player in best]
    return found + text.and_more(len(view.pool.paid) - len(best))


def won(view: PoolView, player: int, name: str, *, with_stake: bool = False) -> str:
    pool, amount = view.pool, Tokens(view.pool.paid[player], bold=True)
    if pool.terms.kind is Kind.CARD:
        most = view.ranking[0].right
        if not pool.terms.entry:
            return tr_n(
                "🏆 {player} wins with {count} right",
                "🏆 {player} wins with {count} right",
                most,
                player=name,
            )
        return tr_n(
            "🏆 {player} gets {amount} for {count} right",
            "🏆 {player} gets {amount} for {count} right",
            most,
            player=name,
            amount=amount,
        )
    if not with_stake:
        return tr("🏆 {player} gets {amount}", player=name, amount=amount)
    stake = Number(pool.stake_of(player))
    return tr("🏆 {player} gets {amount} for {stake}", player=name, amount=amount, stake=stake)


def _who_may_enter(pool: Pool) -> list[str]:
    if not pool.terms.event or pool.phase is not Phase.OPEN:
        return []
    if pool.terms.kind is Kind.PICK:
        return [tr("Those who are playing can only back themselves.")]
    return [tr("Those who are playing cannot enter. Anybody else can.")]


def _prizes(pool: Pool) -> str | None:
    if not pool.terms.prizes[1:]:
        return None
    shares = [Percent(percent / 100) for percent in pool.terms.prizes]
    prizes = map(Number, payouts.prizes(pool)) if pool.draw else shares
    return " · ".join(f"{text.place(n)} {translate(each)}" for n, each in enumerate(prizes, 1))


def _bars(view: PoolView, width: int) -> list[str]:
    pool, backing = view.pool, payouts.backing(view.pool)
    if not backing:
        return [tr("Nobody has joined yet. Each player who does can be backed here.")]
    total, answers = pool.total, pool.verdict.answers if pool.paid and pool.verdict else ()
    back = payouts.would_return(pool, _SAMPLE_STAKE) if pool.phase is Phase.OPEN and total else {}
    found, shown = [], bars(pool)
    for outcome, named in shown.items():
        staked, backers = backing[outcome]
        share = staked / total if total else 0
        filled = max(round(share * _BAR), min(staked, 1))
        title = f"{'✅ ' * (outcome in answers)}**{view.outcome(outcome, width)}**"
        if back:
            title += " · " + tr(
                "{stake} returns {amount}", stake=_SAMPLE_STAKE, amount=Number(back[outcome])
            )
        bar = f"-# `{'█' * filled}{'░' * (_BAR - filled)}`"
        who = Joined(" · ", [Number(staked), _some(view, named, backers, width)])
        found += [title, f"{bar} {translate(who)}" if backers else bar]
    rest = [outcome for outcome in pool.outcomes if outcome not in shown]
    if rest:
        listed = Listed(view.outcome(outcome, width) for outcome in rest[:MOST_OUTCOMES])
        found.append(
            tr("The others: {outcomes}", outcomes=listed)
            if shown
            else tr("The outcomes: {outcomes}", outcomes=listed)
        )
    return found + text.and_more(len(rest[MOST_OUTCOMES:]))


def _hat(view: PoolView, width: int) -> list[str]:
    pool = view.pool
    hat = [view.outcome(n, width) for n in pool.outcomes[:MOST_OUTCOMES]]
    return [
        tr("In the hat: {outcomes}", outcomes=Listed(hat)) if hat else "",
        *text.and_more(len(pool.outcomes) - len(hat)),
        f"-# {_terms_of_the_hat(pool)}",
        _entrants(view, width),
    ]


def _terms_of_the_hat(pool: Pool) -> str:
    entry = Tokens(pool.terms.entry)
    if pool.terms.event:
        return tr(
            "{entry} to enter. The dice deal out the players at the close, "
            "and any entries beyond their number are refunded.",
            entry=entry,
        )
    return tr_n(
        "{entry} to enter, and {count} place. The dice deal out the hat at the close.",
        "{entry} to enter, and {count} places. The dice deal out the hat at the close.",
        len(pool.outcomes),
        entry=entry,
    )


def _deal(view: PoolView, width: int) -> list[str]:
    """A line for each entrant: the winners, and then the rest by name."""
    pool, draw = view.pool, view.pool.draw
    assert draw
    answers = pool.verdict.answers if pool.paid and pool.verdict else ()
    places = {outcome: n for n, outcome in enumerate(answers, 1)}

    def marked(outcome: int) -> str:
        if outcome not in places:
            return view.outcome(outcome, width)
        mark = text.place(places[outcome]) if pool.terms.prizes[1:] else "✅"
        return f"{mark} **{view.outcome(outcome, width)}**"

    def order(player: int) -> tuple[float, str]:
        best = min(places.get(outcome, math.inf) for outcome in draw.held_by(player))
        return best, view.people[player].name.casefold()

    holders = sorted(set(draw.holders), key=order)
    found = [
        f"**{view.name(player, min(width, text.LONGEST_NAME))}**: "
        + " · ".join(map(marked, draw.held_by(player)))
        for player in holders[:MOST_OUTCOMES]
    ]
    return found + text.and_more(len(holders) - len(found))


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
    return found + text.and_more(len(guesses) - len(shown))


def _entrants(view: PoolView, width: int) -> str:
    pool = view.pool
    entrants = _some(view, listed_entrants(pool), len(pool.stakes), width)
    return tr("Entered: {players}", players=entrants) if pool.stakes else ""


def _some(view: PoolView, named: list[int], in_all: int, width: int) -> Listed:
    names = [view.name(player, min(width, _LONGEST_IN_A_LIST)) for player in named]
    if others := in_all - len(names):
        names.append(tr_n("{count} other", "{count} others", others))
    return Listed(names)
