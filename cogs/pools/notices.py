"""What a pool's channel is told, in messages of their own."""

from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.messenger import NOTICE_ROOM
from cogs.kit.screen import Button
from cogs.kit.voice import tr, tr_n
from cogs.pools import card, hearing, screen, standing, view
from cogs.pools.view import PoolView
from rules.pools import Kind, Pool
from rules.text.messages import Listed
from storage.pools.notices import Occasion, PoolNotice

_LONGEST_QUESTION = 80


def buttons(act: PoolNotice, pool: Pool) -> list[Button | None]:
    match act.occasion:
        case Occasion.POSTED | Occasion.LAPSING:
            return [*hearing.answers(pool), screen.look_closer(pool)]
        case Occasion.DUE:
            return [screen.settle(pool), screen.look_closer(pool)]
        case Occasion.DRAWN:
            return [screen.look_closer(pool)]
        case Occasion.WON:
            return [screen.again(pool)]
        case _:
            return []


def words(act: PoolNotice, shown: PoolView, names: dict[int, str]) -> str | None:
    """None if it has been overtaken."""
    pool, posted = shown.pool, shown.pool.hearing.posted
    about = f"**{view.question(pool, _LONGEST_QUESTION)}** {shown.link}"
    match act.occasion:
        case Occasion.RETURNED:
            news = tr_n(
                "{players}, your entry no longer fits this pool's players or places, "
                "so it has been refunded.",
                "{players}, your entries no longer fit this pool's players or places, "
                "so they have been refunded.",
                len(names),
                players=Listed(names.values()),
            )
        case Occasion.POSTED if act.announces(pool):
            return _pinging(text.lines(hearing.status(shown), *card.leaders(shown)), about, names)
        case Occasion.LAPSING if pool.is_running and pool.hearing.warned:
            return _pinging(hearing.lapse(pool), about, names)
        case Occasion.DRAWN if pool.is_running:
            return _draw(shown, about, names)
        case Occasion.DUE if pool.is_running and not posted:
            news = _due(pool, names[pool.host])
        case Occasion.RETRACTED if pool.is_running and not posted:
            news = tr("⚖️ The result of this pool has been withdrawn.")
        case Occasion.DISPUTED if pool.is_running and pool.disputed:
            news = hearing.status(shown)
        case Occasion.REFUNDED:
            news = screen.refunded(pool)
        case Occasion.WON:
            won = (standing.won(shown, player, name) for player, name in names.items())
            heading = tr("🏁 Result: {result}", result=screen.result(shown))
            return "\n".join([heading, about, *won])
        case _:
            return None
    return f"{news}\n{about}"


def _pinging(news: str, about: str, names: dict[int, str]) -> str:
    """The news gives way, since a mention that is cut off pings nobody."""
    rest = text.lines(about, " ".join(names.values()))
    return text.lines(clip(news, NOTICE_ROOM - text.length(rest)), rest)


def _draw(shown: PoolView, about: str, names: dict[int, str]) -> str:
    draw = shown.pool.draw
    assert draw
    heading = text.lines(tr("🎟️ **The hat has been shaken, and the draw is made!**"), about)

    def drawn(width: int) -> list[str]:
        return [
            tr(
                "{player} draws {outcomes}",
                player=name,
                outcomes=" · ".join(shown.outcome(n, width) for n in draw.held_by(player)),
            )
            for player, name in names.items()
        ]

    pages = text.fitted(drawn, NOTICE_ROOM - text.length(heading), _LONGEST_QUESTION)
    if pages[1:]:
        return _pinging(heading, "", names)
    return text.lines(heading, *pages)


def _due(pool: Pool, host: str) -> str:
    if pool.terms.decided_at:
        return tr("🏁 {host}, this pool's result is due. Press **Settle** to post it.", host=host)
    if pool.terms.kind is Kind.CARD:
        return tr(
            "🔒 This card has closed. {host}, press **Settle** to give the results as they come.",
            host=host,
        )
    return tr(
        "🔒 This pool has closed. {host}, press **Settle** once the result is known.", host=host
    )
