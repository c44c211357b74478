"""The last message of a table: the standings, and every change in tokens."""

from discord import ButtonStyle

from cogs.art.podium import podium
from cogs.kit import text
from cogs.kit.badge_wording import announcement
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.screen import GOLD, GREY, Button, Screen, button, divider, picture, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens import absence, game, night, outcome
from cogs.table.screens.counting import is_walkover, league_points, why_not_counted
from cogs.table.screens.scene import Drawing, Scene
from rules.table import Why
from rules.text.messages import Listed, Number, msg

WHY = {
    Why.CANCELLED: msg("The host cancelled this table."),
    Why.EMPTY: msg("Everybody left."),
    Why.EXPIRED: msg("Nobody started the game, so the lobby expired."),
    Why.TOO_FEW: msg("Fewer than two people came."),
    Why.NOBODY_PLAYED: msg("Everybody's time ran out before anybody had played."),
    Why.GAVE_WAY: msg("This lobby sat idle, so it gave way to a new table."),
    Why.IDLE: msg("This game sat idle, so it closed unscored."),
    Why.MODERATOR: msg("A moderator called this table off."),
    Why.UNREACHABLE: msg("The bot could not show this table, so it was called off."),
    Why.DECLINED: msg("The challenge was declined."),
    Why.LAPSED: msg("A reserved seat was not taken in time."),
    Why.NOT_READY: msg("A player did not press **Ready** in time."),
    Why.NOT_NEEDED: msg("This game is no longer needed, so it was called off."),
    Why.FAULT: msg("A fault in the bot stopped this table."),
}
MOST_WINNERS_NAMED = 3
_PODIUM = 3
_MOST_ON_THE_PODIUM = 6
"""Places can be shared by a crowd."""


def called_off(scene: Scene) -> Screen:
    table = scene.table
    refunded = (
        " " + tr("Every stake has been given back.") if table.terms.ante or table.bets else ""
    )
    heading = tr("{game} · closed", game=scene.title)
    return scene.screen(
        f"### {heading}\n{_why_called_off(scene)}{refunded}",
        *rows([_rematch(scene)]),
        accent=GREY,
    )


def _why_called_off(scene: Scene) -> str:
    table, kept = scene.table, scene.table.terms.reservation
    if table.why is Why.EMPTY and table.match:
        player = f"**{scene.name(table.seats[0].player)}**"
        return tr("{player} resigned, and nothing was recorded.", player=player)
    if kept and kept.challenger:
        names = {
            "challenger": f"**{scene.name(kept.challenger)}**",
            "rival": Listed(f"**{scene.name(p)}**" for p in kept.players if p != kept.challenger),
        }
        match table.why:
            case Why.DECLINED:
                return tr("{rival} declined {challenger}'s challenge.", **names)
            case Why.EMPTY | Why.CANCELLED:
                return tr("{challenger} withdrew the challenge to {rival}.", **names)
            case Why.LAPSED:
                return tr("{challenger}'s challenge to {rival} was not taken in time.", **names)
    return translate(WHY[table.why or Why.FAULT])


def settled(scene: Scene) -> Screen:
    table = scene.table
    if table.terms.night:
        drawing, news = _podium(scene), ""
    else:
        drawing = scene.drawing()
        news = game.news(scene)
    news = text.lines(news, absence.why_it_ended(scene), outcome.why_they_won(scene))
    uncounted = why_not_counted(scene.sitting)
    notes = text.lines(outcome.comparison(scene), _badges(scene), uncounted and f"-# {uncounted}")
    top, footer = _heading(scene), f"{scene.footer()}\n-# " + tr("`/verify` proves the dice.")
    room = MOST_CHARACTERS - text.length(top + news + notes + footer) - drawing.characters - 10
    shown = _podium_rows if table.terms.night else result_rows
    results, *cut = text.fitted(lambda width: shown(scene, width), room, scene.name_width)
    more = cut or (table.terms.night and shown(scene, 1) != result_rows(scene, 1))
    return scene.screen(
        top,
        *drawing.parts,
        news,
        divider(),
        text.lines(results, "…" if cut else None),
        notes,
        *rows(
            [
                _rematch(scene),
                button(tr_in("button", "Review"), "review", table.number),
                button(tr_in("button", "Full results"), "results", table.number) if more else None,
            ]
        ),
        footer,
        accent=GOLD,
        drawing=drawing,
    )


def _badges(scene: Scene) -> str:
    """A night's are only counted, so that they do not swamp its podium."""
    earned = scene.sitting.new_badges
    players = len({player for player, _ in earned})
    if not scene.table.terms.night or players < 2:
        return announcement(earned, scene.sitting.people)
    return "-# " + tr_n(
        "{count} player has a new badge, which `/stats` shows.",
        "{count} players have new badges, which `/stats` shows.",
        players,
    )


def result_rows(scene: Scene, width: int = text.LONGEST_NAME) -> list[str]:
    return [
        *_standings(scene, width),
        *league_points(scene, width),
        *_side_pool(scene, width),
        *(night.tonight(scene, width) if scene.sitting.earlier_tonight else []),
    ]


def _podium_rows(scene: Scene, width: int) -> list[str]:
    """The first three places of a pub night, and of the evening so far."""
    placed = min(sum(p <= _PODIUM for p in scene.table.game_on.places), _MOST_ON_THE_PODIUM)
    return [
        *_standings(scene, width)[:placed],
        *league_points(scene, width, placed),
        *(night.tonight(scene, width, _PODIUM) if scene.sitting.earlier_tonight else []),
    ]


def _standings(scene: Scene, width: int) -> list[str]:
    table, match, result = scene.table, scene.table.game_on, scene.table.result
    assert result

    def standing(seat: int) -> str:
        if seat in match.forfeited:
            score = absence.forfeit_label(table, seat)
        elif table.terms.night:
            score = night.final_score(scene, seat)
        else:
            score = scene.board.score(match.position, seat)
        place = f"{text.place(result.places[seat])} " if table.seats[1:] else ""
        name = scene.name(table.seats[seat].player, width)
        change = _change(result.prizes[seat] - table.ante) if table.pot else ""
        return f"{place}{scene.badge(seat)}{name} · {score}{change}"

    return [
        standing(seat) for seat in sorted(range(len(table.seats)), key=result.places.__getitem__)
    ]


def _side_pool(scene: Scene, width: int) -> list[str]:
    table, result = scene.table, scene.table.result
    assert result
    refunded = result.bets_paid == tuple(bet.amount for bet in table.bets)
    bets = [
        tr(
            "{spectator} · {amount} on {player}",
            spectator=scene.name(bet.punter, width),
            amount=Number(bet.amount),
            player=scene.name(bet.on, width),
        )
        + (" · " + tr("refunded") if refunded else _change(paid - bet.amount))
        for bet, paid in zip(table.bets, result.bets_paid, strict=True)
    ]
    return [f"**{tr('Side pool')}**", *bets] if bets else []


def _change(tokens: int) -> str:
    return f" · **{translate(Number(tokens, signed=True))}**🪙"


def headline(scene: Scene) -> str:
    """Who won."""
    winners = scene.table.winners
    if len(winners) > MOST_WINNERS_NAMED:
        return tr_n("{count} player wins!", "{count} players share the win!", len(winners))
    names = Listed(scene.name(winner, scene.name_width) for winner in winners)
    if is_walkover(scene.sitting) and scene.table.pot:
        return tr("{player} takes the pot by a walkover", player=names)
    if is_walkover(scene.sitting):
        return tr("{player} has a walkover", player=names)
    if winners[1:]:
        return tr("{players} share the win!", players=names)
    return tr("{player} wins!", player=names)


def _heading(scene: Scene) -> str:
    if len(scene.table.seats) == 1:
        return "### 🏁 " + tr("{game} · finished", game=scene.title)
    details = " · ".join(filter(None, [scene.title, scene.stakes()]))
    mark = "🏳️" if is_walkover(scene.sitting) else "🏆"
    return f"## {mark} {headline(scene)}\n-# {details}"


def _podium(scene: Scene) -> Drawing:
    if not scene.sitting.can_attach:
        return Drawing((), {})
    places = scene.table.game_on.places
    top = sorted(range(len(places)), key=places.__getitem__)[:3]
    alt = "; ".join(
        tr("place {place}: {player}", place=places[n], player=scene.players[n].plain_name)
        for n in top
    )
    png = podium([places[n] for n in top])
    return Drawing(
        (picture("podium.png", tr("The podium, {places}.", places=alt)),), {"podium.png": png}
    )


def _rematch(scene: Scene) -> Button | None:
    table = scene.table
    if not table.offers_rematch:
        return None
    ante = table.terms.ante
    label = (
        tr_in("button", "Rematch · ante {ante}", ante=Number(ante))
        if ante
        else tr_in("button", "Rematch")
    )
    return button(label, "rematch", table.number, style=ButtonStyle.success)
