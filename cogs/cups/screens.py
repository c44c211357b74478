"""A cup's public message, from its entries to its end."""

from collections.abc import Iterable

from discord import ButtonStyle

from cogs.cups import pictures, wording
from cogs.kit import text
from cogs.kit.badge_wording import announcement
from cogs.kit.screen import FELT, GOLD, GREY, Button, Item, Screen, button, picture, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens.lobby import join_label
from rules.cups import Cup, Phase
from rules.cups.stakes import places, prizes_on_offer
from rules.text.messages import Moment, Number, Tokens
from storage.cups.rows import StoredCup

_ROOM = 3_000
"""For the lists of names. The rest of a message's 4,000 characters is for all else."""
_NAME = 20
_MOST_PRIZES = 8


def public_screen(stored: StoredCup, *, pictured: bool) -> Screen:
    match stored.cup.phase:
        case Phase.ENTRIES:
            return _entries(stored)
        case Phase.CALLED_OFF:
            return _called_off(stored)
    return _bracket(stored, pictured)


def why_called_off(stored: StoredCup) -> str:
    cup = stored.cup
    assert cup.why
    refunded = tr("Every ante has been given back.") if cup.pot else None
    return text.lines(translate(wording.WHY[cup.why]), refunded)


def _entries(stored: StoredCup) -> Screen:
    cup, limits = stored.cup, stored.cup.terms.limits
    count = len(cup.entrants)
    heading = tr("**{count} of {most} have joined**", count=count, most=limits.most_entrants)

    def names(width: int) -> list[str]:
        return [", ".join(text.name(stored.people[player], width) for player in cup.players)]

    can_start = cup.terms.starts_at is None and count >= limits.fewest_entrants
    buttons = [
        button(join_label(cup.terms.ante), "cup-join", cup.number, style=ButtonStyle.success)
        if count < limits.most_entrants
        else None,
        button(tr_in("button", "Leave"), "cup-leave", cup.number) if count else None,
        button(tr_in("button", "Start"), "cup-start", cup.number, style=ButtonStyle.primary)
        if can_start
        else None,
    ]
    return Screen(
        text.lines(f"### 🏆 {wording.title(cup)}", wording.stakes(cup)),
        text.lines(heading, text.fitted(names, _ROOM, _NAME)[0])
        if count
        else tr("Nobody has joined yet. The host presses **Join** too, to play."),
        _how_it_starts(stored),
        *rows(buttons),
        _small_print(stored),
        accent=FELT,
    )


def _how_it_starts(stored: StoredCup) -> str:
    cup, fewest = stored.cup, stored.cup.terms.limits.fewest_entrants
    if cup.terms.starts_at is not None:
        return tr(
            "The knockout starts {when}, on {day}, if at least {fewest} have joined.",
            when=Moment(cup.closes_at),
            day=Moment(cup.closes_at, "F"),
            fewest=fewest,
        )
    host = text.name(stored.people[cup.host])
    if len(cup.entrants) < fewest:
        return tr(
            "**{host}** can start the knockout once {fewest} have joined.", host=host, fewest=fewest
        )
    return tr("**{host}** starts the knockout when everyone is here.", host=host)


def _bracket(stored: StoredCup, pictured: bool) -> Screen:
    cup = stored.cup
    part = pictures.what_matters_now(cup)
    drawing: Item | None = None
    if pictured:
        drawing = picture(pictures.FILE, pictures.alt_text(stored, part))
    whole = button(tr("Whole bracket"), "cup-bracket", cup.number, -1)
    buttons: list[Button | None] = [whole]
    if cup.is_running:
        stage = wording.round_name(cup, pictures.present_round(cup))
        heading = text.lines(f"### 🏆 {wording.title(cup)}", _with_prizes(f"**{stage}**", cup))
        body, *more = text.fitted(lambda width: _standing(stored, width), _ROOM, _NAME)
        mine = button(tr("My match"), "cup-mine", cup.number, style=ButtonStyle.primary)
        buttons.insert(0, mine)
    else:
        heading = text.lines(f"## 🏆 {result(stored)}", f"-# {wording.title(cup)}")
        body, *more = text.fitted(lambda width: _ending(stored, part, width), _ROOM, _NAME)
    return Screen(
        heading,
        drawing,
        text.lines(body, "-# " + tr("**Whole bracket** has the rest.") if more else None),
        *rows(buttons),
        _small_print(stored) if cup.is_running else None,
        accent=FELT if cup.is_running else GOLD,
        files={pictures.FILE: pictures.draw(stored, part)} if pictured else None,
    )


def _with_prizes(stage: str, cup: Cup) -> str:
    first, *lesser = prizes_on_offer(cup)
    if not any(lesser):
        return f"{stage} · {tr('{pot} to win', pot=Tokens(first))}" if first else stage
    amounts = [Tokens(first), *map(Number, lesser)]
    prizes = [f"{text.place(min(n, 3))} {translate(each)}" for n, each in enumerate(amounts, 1)]
    return text.lines(stage, " · ".join(prizes))


def result(stored: StoredCup) -> str:
    if champion := stored.cup.champion:
        return tr("{player} wins the cup", player=text.name(stored.people[champion]))
    return tr("Nobody wins the cup")


def _standing(stored: StoredCup, width: int) -> list[str]:
    """Every player once: at a table, queuing for one, waiting for an opponent, or out."""
    cup = stored.cup
    live = [*(match for match in cup.matches if match.table), *cup.queue]
    playing = {player for match in live for player in match.people}
    waiting = [p for p in cup.seeds if p not in playing and cup.next_match(p)]
    out = [p for p in cup.seeds if p not in playing and p not in waiting]
    found = [wording.match_row(stored, match, width) for match in live]
    if waiting:
        found.append(tr("Through: {players}", players=_names(stored, waiting, width)))
    if out:
        found.append("-# " + tr("Out: {players}", players=_names(stored, out, width)))
    return found


def _ending(stored: StoredCup, part: pictures.Part, width: int) -> list[str]:
    cup = stored.cup
    placed = places(cup)
    named = sorted(
        (p for p in cup.seeds if p in cup.prizes or (placed[p] <= 2 and p in cup.sat - cup.gone)),
        key=placed.__getitem__,
    )
    found = []
    for player in named[:_MOST_PRIZES]:
        prize = (
            f" · {translate(Tokens(cup.prizes[player], bold=True))}" if player in cup.prizes else ""
        )
        found.append(f"{text.place(placed[player])} {wording.named(stored, player, width)}{prize}")
    if others := len(named[_MOST_PRIZES:]):
        found.append(tr_n("and {count} other", "and {count} others", others))
    if badges := announcement(stored.new_badges, stored.people):
        found.append(badges)
    if not cup.counts:
        found.append(tr("The final was not played, so this cup is not on the Cups board."))
    pictured = {player for match in part.matches for player in match.people}
    if rest := [p for p in cup.seeds if p in pictured and p not in named[:_MOST_PRIZES]]:
        found.append(f"-# {_names(stored, rest, width)}")
    return found


def _names(stored: StoredCup, players: Iterable[int], width: int) -> str:
    return ", ".join(wording.named(stored, player, width) for player in players)


def _called_off(stored: StoredCup) -> Screen:
    heading = tr("{cup} is called off", cup=wording.title(stored.cup))
    return Screen(text.lines(f"### {heading}", why_called_off(stored)), accent=GREY)


def _small_print(stored: StoredCup) -> str:
    cup = stored.cup
    if cup.seeds:
        return f"-# {wording.terms(cup)}"
    seal = tr("A fair draw, sealed as {seal}…", seal=cup.commitment[:12])
    return f"-# {wording.terms(cup)}\n-# {seal}"
