"""The lobby: its rules in plain words, its seats, and the host's menus."""

from collections.abc import Iterable

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.screen import FELT, Row, Screen, button, divider, menu, rows
from cogs.table.screens.scene import DOTS, Scene
from rules.coach import Level
from rules.options import AnyOption, Value
from rules.refusal import Refusal
from rules.table import Table, timing
from rules.table.lobby import next_computer
from rules.table.state import COLOURS
from rules.table.terms import ANTE, HINTS, PACE, PRIZES, TIMER
from rules.words import duration


def screen(scene: Scene) -> Screen:
    table = scene.table
    top = text.lines(
        f"### {scene.title} · waiting for players",
        f"<@&{scene.role_ping}>" if scene.role_ping else None,
        f"-# {table.terms.game.summary}",
        *(f"- {line}" for line in terms_in_words(table)),
    )
    bottom = text.lines(scene.stakes(), _what_next(scene))
    seal = f"-# Game {table.number} · dice seal {table.commitment}"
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
    span = "each round" if terms.night else "each decision"
    hints = HINTS.of(terms.chosen) == "on" and table.allows_hints
    lines = [
        "Everyone plays at once, each on a private board" if terms.night else "",
        *table.rules.in_words(),
        PRIZES.choices[PRIZES.of(terms.chosen)] if terms.night and terms.ante else "",
        "The winner holds this server's box" if terms.for_the_box else "",
        "The house stakes the expert, and there are no hints" if table.house_stake else "",
        PACE.choices["quick"] if terms.quick else "",
        "Hints are on; a hinted game counts on no leaderboard" if hints else "",
        f"{duration(terms.timer)} for {span}",
    ]
    return [line for line in lines if line]


def choice_key(option: AnyOption, value: Value) -> str:
    return f"{option.name}={value}"


def _seats(scene: Scene, width: int) -> list[str]:
    table = scene.table
    ante = f"ante {table.ante:,}" if table.ante else "no ante"
    return [
        f"**{len(table.seats)} of {table.rules.most_seats} seats · {ante}**",
        *(
            f"{scene.badge(n) or '• '}{scene.name(seat.player, width)}"
            f"{' (host)' if seat.player == table.host else ''}{scene.backing(seat.player)}"
            for n, seat in enumerate(table.seats)
        ),
    ]


def _what_next(scene: Scene) -> str:
    table = scene.table
    closes = text.when(timing.closes_at(table) or 0)
    if table.terms.starts_at is not None:
        return f"Starts {closes}." if table.nudge_at else f"🔔 **Last bets!** Starts {closes}."
    needs_more = table.terms.night or table.terms.for_the_box or not _can_start(table)
    if len(table.seats) > 1:
        advice = "The host presses **Start**."
    else:
        advice = "Waiting for a rival." if needs_more else "Wait, or **Start** alone."
    return f"👉 {advice}\n-# ⏳ The lobby closes {closes}"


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
                button("Join", "join", number, table.ante, style=ButtonStyle.success),
                button("Leave", "leave", number),
                button("Start", "start", number, style=ButtonStyle.primary) if hosted else None,
            ]
        ),
        *rows(
            [
                button("Add computer", "computer", number, next_computer(table), level)
                if takes_computers
                else None,
                button("Bet", "bet", number) if scene.sitting.settings.wagers else None,
                button("Cancel", "cancel", number) if hosted else None,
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
            level.title(),
            *("computer", table.number, seat.player, level),
            style=ButtonStyle.primary if level is seat.level else ButtonStyle.secondary,
        )
        for level in Level
        if not table.ante or level is Level.EXPERT
    ]
    remove = button("Remove", "dismiss", table.number, seat.player)
    return ["-# The last computer to sit down:", *rows([*levels, remove])]


def _menus(scene: Scene) -> list[Row]:
    table, settings = scene.table, scene.sitting.settings
    menus = []
    if scene.board.USES_COLOURS:
        colours = {str(n): f"{DOTS[name]} {name.title()}" for n, name in enumerate(COLOURS)}
        menus.append(menu("Pick your colour", colours, "colour", table.number))
    if table.host is None or len(table.people) > 1:
        return menus
    largest = settings.largest_ante if settings.wagers else 0
    antes = {choice_key(ANTE, n): words for n, words in ANTE.choices.items() if n <= largest}
    rules = [option for option in table.terms.options if option not in (ANTE, TIMER, PACE, HINTS)]
    groups = {
        "Change the ante": antes if len(antes) > 1 else {},
        "Change the rules": _alternatives(table, rules),
        "Pace, timer and hints": _alternatives(table, [PACE, TIMER, HINTS]),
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
        choice_key(option, value): f"Timer: {words}" if option is TIMER else words
        for option in options
        if option.in_lobby
        for value, words in option.choices.items()
        if differs(option, value)
    }
