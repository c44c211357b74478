"""A card in words: its fixtures, how the pub picked, and who leads."""

from collections import Counter

from cogs.kit import text
from cogs.kit.escaping import escape
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.pools.view import PoolView
from rules.pools import Phase, Pool, card
from rules.pools.terms import VERSUS
from rules.text.messages import Code, Percent, Tokens

_MOST_LEADERS = 5


def teams(pool: Pool, index: int) -> tuple[str, str]:
    """Not escaped. An erased host's fixtures are left with only their numbers."""
    home, _, away = pool.terms.outcomes[index].partition(VERSUS)
    return (home, away) if away else (f"{home}A", f"{home}B")


def fixture(pool: Pool, index: int, sign: str = card.BLANK, width: int = 40) -> str:
    """With the side that the sign stands for in bold."""
    home, away = (escape(team, width) for team in teams(pool, index))
    home, away = (
        f"**{team}**" if sign == side else team
        for team, side in ((home, card.HOME), (away, card.AWAY))
    )
    both = versus(home, away)
    if sign == card.VOID:
        return f"~~{both}~~ · {void()}"
    return f"{both} · **{draw()}**" if sign == card.DRAW else both


def versus(home: str, away: str) -> str:
    return tr_in("a football fixture", "{home} v {away}", home=home, away=away)


def draw() -> str:
    return tr_in("a football match that ends level", "Draw")


def void() -> str:
    return tr_in("a football match that was not played, and counts for nothing", "Void")


def signs(picks: str) -> str:
    return Code(" ".join(picks))


def right(count: int) -> str:
    return tr_n("{count} right", "{count} right", count)


def rows(view: PoolView, width: int) -> list[str]:
    return _open(view, width) if view.pool.phase is Phase.OPEN else _closed(view, width)


def terms(pool: Pool) -> str:
    if not pool.terms.entry:
        return tr("Free to enter. Picks are hidden until the close, and the most right wins.")
    return tr(
        "{entry} to enter. Picks are hidden until the close, and the most right takes the pot.",
        entry=Tokens(pool.terms.entry),
    )


def leaders(view: PoolView) -> list[str]:
    """Empty until somebody has one right."""
    found = [
        f"{text.place(place)} {view.name(player, 20)} · **{right(count)}**"
        for player, place, count in view.ranking[:_MOST_LEADERS]
        if count
    ]
    if not found:
        return []
    results, last_shown = card.results_of(view.pool), view.ranking[len(found) - 1]
    level = sum(each.place == last_shown.place for each in view.ranking[len(found) :])
    heading = tr_n(
        "**After {played} of {count} fixture**",
        "**After {played} of {count} fixtures**",
        len(results),
        played=len(results) - results.count(card.BLANK),
    )
    return [heading, *found, *text.and_more(level)]


def _open(view: PoolView, width: int) -> list[str]:
    pool = view.pool
    return [fixture(pool, index, width=width) for index in range(len(pool.outcomes))]


def _closed(view: PoolView, width: int) -> list[str]:
    pool, found = view.pool, ["-# " + tr("How the pub picked")]
    picked = zip(*(stake.picks for stake in pool.stakes.values()), strict=True)
    for index, (result, picks) in enumerate(zip(card.results_of(pool), picked, strict=True)):
        counts = Counter(picks)
        home, level, away = (
            translate(Percent(counts[sign] / len(picks))) + " ✅" * (sign == result)
            for sign in card.PICKS
        )
        split = tr("Home {home} · draw {draw} · away {away}", home=home, draw=level, away=away)
        found += [fixture(pool, index, result, width), f"-# {split}"]
    return found
