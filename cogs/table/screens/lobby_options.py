"""A lobby's Options, in private: all the rules, the whole seal, and what this viewer can change."""

from collections.abc import Iterable, Mapping
from functools import partial

import discord
from discord import ButtonStyle, ui

from bot.table.admission import CHALLENGE_IS_FIXED
from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.screen import FELT, MENU_SIZE, Row, Screen, button, custom_id, divider, menu, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.table.screens.lobby import choice_key, terms_in_words, works
from cogs.table.screens.scene import DOTS, Scene
from rules.games.coach import LEVEL_NAMES, Level
from rules.games.options import AnyOption, Value
from rules.table import Phase, Table, actions, lobby
from rules.table.current_tuning import COLOURS
from rules.table.terms import ANTE, HINTS, PACE, TIMER
from rules.text.messages import msg_in

_COLOUR_NAMES = (
    msg_in("colour", "Red"),
    msg_in("colour", "Blue"),
    msg_in("colour", "Yellow"),
    msg_in("colour", "Green"),
    msg_in("colour", "Purple"),
    msg_in("colour", "Orange"),
)
_LONGEST_LABEL = 100

_Choices = dict[str, tuple[str, str | None]]
"""A label, and a sentence to go under it, by value."""


def screen(scene: Scene, viewer: int | None) -> Screen:
    """`viewer` is a player's number."""
    table = scene.table
    if table.phase is not Phase.LOBBY:
        return Screen(
            tr("The game has started.") if table.is_running else tr("This table has closed.")
        )
    controls = _colour_menu(scene, viewer)
    if viewer is not None and viewer == table.host:
        controls = [*_terms_menus(scene, viewer), *_seat_controls(scene), *controls]
        cancel = button(tr_in("button", "Cancel"), "cancel", table.number, style=ButtonStyle.danger)
        controls += [
            "-# " + tr("**Cancel** closes the table and gives every stake back."),
            *rows([cancel]),
        ]
    seal = tr(
        "The whole seal, which `/verify` checks the dice against: `{seal}`", seal=table.commitment
    )
    return Screen(
        _rules(scene), divider() if controls else None, *controls, f"-# {seal}", accent=FELT
    )


def _rules(scene: Scene) -> str:
    terms = scene.table.terms
    explained = (_explained(option).get(option.of(terms.chosen)) for option in terms.options)
    return text.lines(
        "### " + tr("{game} · options", game=scene.title),
        translate(terms.game.summary),
        *(translate(sentence) for sentence in explained if sentence),
        *(f"- {line}" for line in terms_in_words(scene.table)),
    )


def _explained(option: AnyOption) -> Mapping[Value, str]:
    return dict(option.explained.items())


def _colour_menu(scene: Scene, viewer: int | None) -> list[Row | str]:
    table = scene.table
    if viewer is None or viewer not in table.people or not scene.board.USES_COLOURS:
        return []
    own = table.seats[table.own_seat(viewer)].colour
    free = {
        str(n): f"{DOTS[name]} {translate(_COLOUR_NAMES[n])}"
        for n, name in enumerate(COLOURS)
        if works(partial(lobby.pick_colour, table, actions.PickColour(viewer, n)))
    }
    return [menu(tr("Pick your colour"), free, "colour", table.number, current=str(own))]


def _terms_menus(scene: Scene, host: int) -> list[Row | str]:
    table, settings = scene.table, scene.sitting.settings
    if table.reserved:
        return ["-# " + translate(CHALLENGE_IS_FIXED)]
    if table.people[1:]:
        return [
            "-# " + tr("Others have sat down on these terms, so they can no longer be changed.")
        ]
    largest = settings.largest_ante if settings.wagers else 0
    if table.computers:
        largest = min(largest, settings.house_cap)
    too_large = {choice_key(ANTE, n) for n in ANTE.choices if n > largest}
    rules = [option for option in table.terms.options if option not in (ANTE, TIMER, PACE, HINTS)]
    groups: dict[str, list[AnyOption]] = {
        tr("Change the ante"): [ANTE],
        tr("Play another variant"): [option for option in rules if option.explained],
        tr("Change the rules"): [option for option in rules if not option.explained],
        tr("Pace, timer and hints"): [PACE, TIMER, HINTS],
    }
    menus: list[Row | str] = []
    for n, (placeholder, options) in enumerate(groups.items()):
        choices = [
            discord.SelectOption(label=label, value=key, description=sentence)
            for key, (label, sentence) in _alternatives(table, host, options).items()
            if key not in too_large
        ]
        if choices:
            name = custom_id("change", table.number, n)
            menus.append(
                ui.ActionRow(ui.Select(custom_id=name, placeholder=placeholder, options=choices))
            )
    return menus


def _alternatives(table: Table, host: int, options: Iterable[AnyOption]) -> _Choices:
    """The choices that are allowed, and would make a difference."""
    terms = table.terms

    def differs(option: AnyOption, value: Value) -> bool:
        change = partial(lobby.change, table, actions.Change(host, option.name, value))
        if not works(change):
            return False
        if option in terms.game.options:
            return change().rules != table.rules
        if option is TIMER:
            return value == change().terms.allowance != terms.allowance
        return value != option.of(terms.chosen)

    def worded(option: AnyOption, value: Value, words: str) -> tuple[str, str | None]:
        label = translate(words)
        if option is TIMER and terms.untimed:
            label = tr("Claim after {time}", time=words)
        elif option is TIMER:
            label = tr("Timer: {time}", time=words)
        sentence = translate(_explained(option).get(value, ""))
        return clip(label, _LONGEST_LABEL), clip(sentence, _LONGEST_LABEL) or None

    return {
        choice_key(option, value): worded(option, value, words)
        for option in options
        if option.in_lobby
        for value, words in option.choices.items()
        if differs(option, value)
    }


def _seat_controls(scene: Scene) -> list[Row | str]:
    """One computer has buttons. Several would have more than a message can hold."""
    table = scene.table
    others = [seat.player for seat in table.seats if seat.player != table.host]
    controls: list[Row | str] = []
    if len(table.computers) == 1:
        controls += _computer_buttons(table)
        others.remove(table.computers[0].player)
    elif table.computers:
        levels = {
            f"{seat.player}={level}": f"{scene.plain_name(seat.player)} → {translate(name)}"
            for seat in table.computers
            for level, name in LEVEL_NAMES.items()
            if level is not seat.level
        }
        controls.append(menu(tr("Change a computer's level"), levels, "level", table.number))
    for first in range(0, len(others), MENU_SIZE):
        names = {str(player): scene.plain_name(player) for player in others[first:][:MENU_SIZE]}
        controls.append(menu(tr("Remove a player"), names, "remove", table.number, first))
    return controls


def _computer_buttons(table: Table) -> list[Row | str]:
    (seat,) = table.computers
    levels = [
        button(
            translate(name),
            *("computer", table.number, seat.player, level),
            style=ButtonStyle.primary if level is seat.level else ButtonStyle.secondary,
        )
        for level, name in LEVEL_NAMES.items()
        if not table.ante or level is Level.EXPERT
    ]
    remove = button(tr_in("button", "Remove"), "dismiss", table.number, seat.player)
    return ["**" + tr("The computer") + "**", *rows([*levels, remove])]
