"""The lobby: its rules in plain words, its seats, and the host's menus."""

from collections.abc import Iterable

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.screen import FELT, Row, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens.scene import DOTS, Scene
from rules.coach import LEVEL_NAMES, Level
from rules.messages import Duration, Number, msg_in
from rules.options import AnyOption, Value
from rules.refusal import Refusal
from rules.table import Table, timing
from rules.table.lobby import next_computer
from rules.table.state import COLOURS
from rules.table.terms import ANTE, HINTS, PACE, PRIZES, TIMER

_COLOURS = (
    msg_in("colour", "Red"),
    msg_in("colour", "Blue"),
    msg_in("colour", "Yellow"),
    msg_in("colour", "Green"),
    msg_in("colour", "Purple"),
    msg_in("colour", "Orange"),
)


def screen(scene: Scene) -> Screen:
    table = scene.table
    top = text.lines(
        "### " + tr("{game} · waiting for players", game=scene.title),
        f"<@&{scene.role_ping}>" if scene.role_ping else None,
        f"-# {translate(table.terms.game.summary)}",
        *(f"- {line}" for line in terms_in_words(table)),
    )
    bottom = text.lines(scene.stakes(), _what_next(scene))
    seal = "-# " + tr(
        "Game {number} · dice seal {seal}", number=table.number, seal=table.commitment
    )
    room = text.MOST_CHARACTERS - text.length(top + bottom + seal) - 50
    seated, *more = text.fitted(lambda width: _seats(scene, width), room, scene.name_width)
    return scene.screen(
        top,
        divider(),
        text.lines(seated, "…" if more else None, bottom),
        *_buttons(scene),
        *_computer_buttons(table),
        *_menus(scene),
        seal,
        accent=FELT,
    )


def terms_in_words(table: Table) -> list[str]:
    terms = table.terms
    time = Duration(terms.timer)
    hints = HINTS.of(terms.chosen) == "on" and table.allows_hints
    lines = [
        tr("Everyone plays at once, each on a private board") if terms.night else "",
        *table.rules.in_words(),
        PRIZES.choices[PRIZES.of(terms.chosen)] if terms.night and terms.ante else "",
        tr("The winner holds this server's box") if terms.for_the_box else "",
        tr("The house stakes the expert, and there are no hints") if table.house_stake else "",
        PACE.choices["quick"] if terms.quick else "",
        tr("Hints are on; a hinted game counts on no leaderboard") if hints else "",
        tr("{time} for each round", time=time)
        if terms.night
        else tr("{time} for each decision", time=time),
    ]
    return [translate(line) for line in lines if line]


def choice_key(option: AnyOption, value: Value) -> str:
    return f"{option.name}={value}"


def _seats(scene: Scene, width: int) -> list[str]:
    table = scene.table
    ante = tr("ante {amount}", amount=Number(table.ante)) if table.ante else tr("no ante")
    seats = tr_n(
        "{taken} of {count} seat",
        "{taken} of {count} seats",
        table.rules.most_seats,
        taken=len(table.seats),
    )
    host = " " + tr("(host)")
    return [
        f"**{seats} · {ante}**",
        *(
            f"{scene.badge(n) or '• '}{scene.name(seat.player, width)}"
            f"{host if seat.player == table.host else ''}{scene.backing(seat.player)}"
            for n, seat in enumerate(table.seats)
        ),
    ]


def _what_next(scene: Scene) -> str:
    table = scene.table
    closes = text.when(timing.closes_at(table) or 0)
    if table.terms.starts_at is not None:
        return (
            tr("Starts {when}.", when=closes)
            if table.nudge_at
            else "🔔 " + tr("**Last bets!** Starts {when}.", when=closes)
        )
    needs_more = table.terms.night or table.terms.for_the_box or not _can_start(table)
    if len(table.seats) > 1:
        advice = tr("The host presses **Start**.")
    else:
        advice = tr("Waiting for a rival.") if needs_more else tr("Wait, or **Start** alone.")
    return f"👉 {advice}\n-# ⏳ " + tr("The lobby closes {when}", when=closes)


def _can_start(table: Table) -> bool:
    try:
        table.rules.check_seats(len(table.seats), starting=True)
    except Refusal:
        return False
    return True


def _buttons(scene: Scene) -> list[Row]:
    table, number = scene.table, scene.table.number
    hosted = table.terms.starts_at is None
    level = Level.EXPERT if table.ante else Level.REGULAR
    has_room = len(table.seats) < table.rules.most_seats
    takes_computers = has_room and not (table.terms.night or table.terms.for_the_box)
    return [
        *rows(
            [
                button(
                    tr_in("button", "Join"), "join", number, table.ante, style=ButtonStyle.success
                ),
                button(tr_in("button", "Leave"), "leave", number),
                button(tr_in("button", "Start"), "start", number, style=ButtonStyle.primary)
                if hosted
                else None,
            ]
        ),
        *rows(
            [
                button(
                    tr_in("button", "Add computer"), "computer", number, next_computer(table), level
                )
                if takes_computers
                else None,
                button(tr_in("button", "Bet"), "bet", number)
                if scene.sitting.settings.wagers
                else None,
                button(tr_in("button", "Cancel"), "cancel", number) if hosted else None,
            ]
        ),
    ]


def _computer_buttons(table: Table) -> list[Row | str]:
    """For the computer that sat down last."""
    if not table.computers:
        return []
    seat = table.computers[-1]
    levels = [
        button(
            translate(LEVEL_NAMES[level]),
            *("computer", table.number, seat.player, level),
            style=ButtonStyle.primary if level is seat.level else ButtonStyle.secondary,
        )
        for level in Level
        if not table.ante or level is Level.EXPERT
    ]
    remove = button(tr_in("button", "Remove"), "dismiss", table.number, seat.player)
    return ["-# " + tr("The last computer to sit down:"), *rows([*levels, remove])]


def _menus(scene: Scene) -> list[Row]:
    table, settings = scene.table, scene.sitting.settings
    menus = []
    if scene.board.USES_COLOURS:
        colours = {
            str(n): f"{DOTS[name]} {translate(_COLOURS[n])}" for n, name in enumerate(COLOURS)
        }
        menus.append(menu(tr("Pick your colour"), colours, "colour", table.number))
    if table.host is None or len(table.people) > 1:
        return menus
    largest = settings.largest_ante if settings.wagers else 0
    antes = {
        choice_key(ANTE, n): translate(words) for n, words in ANTE.choices.items() if n <= largest
    }
    rules = [option for option in table.terms.options if option not in (ANTE, TIMER, PACE, HINTS)]
    groups = {
        tr("Change the ante"): antes if len(antes) > 1 else {},
        tr("Change the rules"): _alternatives(table, rules),
        tr("Pace, timer and hints"): _alternatives(table, [PACE, TIMER, HINTS]),
    }
    return menus + [
        menu(placeholder, choices, "change", table.number, n)
        for n, (placeholder, choices) in enumerate(groups.items())
        if choices
    ]


def _alternatives(table: Table, options: Iterable[AnyOption]) -> dict[str, str]:
    """The choices that would make a difference."""
    terms = table.terms

    def differs(option: AnyOption, value: Value) -> bool:
        if option not in terms.game.options:
            return value != option.of(terms.chosen)
        try:
            changed = terms.agree({option.name: value})
        except Refusal:
            return False
        return terms.game.rules(changed.chosen, table.setting) != table.rules

    return {
        choice_key(option, value): tr("Timer: {time}", time=words)
        if option is TIMER
        else translate(words)
        for option in options
        if option.in_lobby
        for value, words in option.choices.items()
        if differs(option, value)
    }
