"""The last message of a table: the standings, and every change in tokens."""

from discord import ButtonStyle

from cogs.art.podium import podium
from cogs.kit import text
from cogs.kit.screen import GOLD, GREY, Button, Screen, button, divider, picture, rows
from cogs.table.screens import night
from cogs.table.screens.scene import Drawing, Scene
from rules.table import Why
from rules.words import listed

WHY = {
    Why.CANCELLED: "The host cancelled this table.",
    Why.EMPTY: "Everybody left.",
    Why.EXPIRED: "Nobody started the game, so the lobby expired.",
    Why.TOO_FEW: "Fewer than two people came.",
    Why.NOBODY_PLAYED: "Everybody's time ran out before anybody had played.",
    Why.IDLE: "This game sat idle, so it closed unscored.",
    Why.MODERATOR: "A moderator called this table off.",
    Why.UNREACHABLE: "The bot could not show this table, so it was called off.",
    Why.FAULT: "A fault in the bot stopped this table.",
}
MOST_WINNERS_NAMED = 3


def called_off(scene: Scene) -> Screen:
    table = scene.table
    refunded = " Every stake has been given back." if table.terms.ante or table.bets else ""
    return scene.screen(
        f"### {scene.title} · closed\n{WHY[table.why or Why.FAULT]}{refunded}",
        *rows([_rematch(scene)]),
        accent=GREY,
    )


def settled(scene: Scene) -> Screen:
    table = scene.table
    if table.terms.night:
        drawing, news = _podium(scene), ""
    else:
        drawing = scene.drawing()
        news = scene.board.news(table.game_on.position, scene.players, None)
    headline, footer = _headline(scene), f"{scene.footer()}\n-# `/verify` proves the dice."
    room = text.MOST_CHARACTERS - text.length(headline + news + footer) - drawing.characters - 10
    results, *more = text.fitted(lambda width: result_rows(scene, width), room, scene.name_width)
    return scene.screen(
        headline,
        *drawing.parts,
        news,
        divider(),
        text.lines(results, "…" if more else None),
        *rows(
            [
                _rematch(scene),
                button("Review", "review", table.number),
                button("Full results", "results", table.number) if more else None,
            ]
        ),
        footer,
        accent=GOLD,
        drawing=drawing,
    )


def result_rows(scene: Scene, width: int = text.LONGEST_NAME) -> list[str]:
    table, match, result = scene.table, scene.table.game_on, scene.table.result
    assert result

    def standing(seat: int) -> str:
        if seat in match.forfeited:
            score = "forfeited"
        elif table.terms.night:
            score = f"{match.position.tally(seat).score:,}"
        else:
            score = scene.board.score(match.position, seat)
        place = f"{text.place(result.places[seat])} " if table.seats[1:] else ""
        name = scene.name(table.seats[seat].player, width)
        change = _change(result.prizes[seat] - table.ante) if table.pot else ""
        return f"{place}{scene.badge(seat)}{name} · {score}{change}"

    refunded = result.bets_paid == tuple(bet.amount for bet in table.bets)
    bets = [
        f"{scene.name(bet.punter, width)} · {bet.amount:,} on {scene.name(bet.on, width)}"
        + (" · refunded" if refunded else _change(paid - bet.amount))
        for bet, paid in zip(table.bets, result.bets_paid, strict=True)
    ]
    return [
        *map(standing, sorted(range(len(table.seats)), key=result.places.__getitem__)),
        *(["**Side pool**", *bets] if bets else []),
        *(night.tonight(scene, width) if table.terms.night else []),
    ]


def _change(tokens: int) -> str:
    return f" · **{text.signed(tokens)}**🪙"


def _headline(scene: Scene) -> str:
    table, winners = scene.table, scene.table.winners
    if len(table.seats) == 1:
        return f"### 🏁 {scene.title} · finished"
    if len(winners) > MOST_WINNERS_NAMED:
        who = f"{len(winners)} players share the win"
    else:
        who = listed(scene.name(winner, scene.name_width) for winner in winners)
        who += " share the win" if winners[1:] else " wins"
    return f"## 🏆 {who}!\n" + " · ".join(filter(None, [f"-# {scene.title}", scene.stakes()]))


def _podium(scene: Scene) -> Drawing:
    if not scene.sitting.can_attach:
        return Drawing((), {})
    places = scene.table.game_on.places
    top = sorted(range(len(places)), key=places.__getitem__)[:3]
    alt = "; ".join(f"place {places[n]}: {scene.players[n].plain_name}" for n in top)
    png = podium([places[n] for n in top])
    return Drawing((picture("podium.png", f"The podium, {alt}."),), {"podium.png": png})


def _rematch(scene: Scene) -> Button:
    table = scene.table
    ante = f" · ante {table.terms.ante:,}" if table.terms.ante else ""
    return button(f"Rematch{ante}", "rematch", table.number, style=ButtonStyle.success)
