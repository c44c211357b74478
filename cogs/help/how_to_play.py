"""The screens of How to play: its pages, and the full rules behind them."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from cogs.art.pieces import letter_of
from cogs.games import Player, view_of
from cogs.games.example import READER
from cogs.kit import text
from cogs.kit.presses import UnknownPress
from cogs.kit.screen import FELT, Row, Screen, button, picture, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.table.screens.how_to_play import DAILY_BOX
from cogs.table.screens.lobby import terms_in_words
from cogs.table.screens.scene import BOARD_FILE
from rules import daily
from rules.games.game import Game, Rules
from rules.table import Table, Terms
from rules.table.current_tuning import COLOURS
from rules.table.play import quick_choices
from rules.text.messages import Duration


class Subject(NamedTuple):
    """What is being learnt."""

    key: str
    """For the buttons: a table's number, a game's name, or `DAILY_BOX`."""
    game: Game
    rules: Rules
    quick_choices: int
    whose: str
    terms: Sequence[str]
    timing: str = ""


def of_table(key: str, table: Table, whose: str) -> Subject:
    terms, game = table.terms, table.terms.game
    choices = quick_choices(game, terms.chosen) if terms.quick else 0
    return Subject(key, game, table.rules, choices, whose, terms_in_words(table), _timing(terms))


def _timing(terms: Terms) -> str:
    if terms.untimed:
        return tr(
            "A new `/play` claims too, and after {time} the forfeit happens anyway. It leaves your "
            "ante in the pot, unless nobody has rolled.",
            time=Duration(round(terms.tuning.untimed_life)),
        )
    return tr(
        "When time runs out your turn ends as it stands, and in a match of several games you lose "
        "that game. Twice in a row is a forfeit, and a forfeit leaves your ante in the pot."
    )


def of_daily_box(*, quick: bool) -> Subject:
    game, rules = daily.TERMS.game, daily.RULES
    choices = game.quick_choices if quick else 0
    return Subject(DAILY_BOX, game, rules, choices, tr("Daily box"), rules.in_words())


def page_screen(subject: Subject, number: int, *, pictured: bool) -> Screen:
    view = view_of(subject.game)
    pages = view.pages(subject.rules, subject.quick_choices)
    if not 0 <= number < len(pages):
        raise UnknownPress
    page, files = pages[number], {}
    shown = page.position, _players(), READER if subject.rules.together else None
    if pictured:
        files[BOARD_FILE], alt = view.picture(*shown)
    place = tr(
        "{game} · example {page} of {pages}",
        game=subject.game.title,
        page=number + 1,
        pages=len(pages),
    )
    back = tr_in("button", "Back"), "how-page", subject.key, number - 1
    onward = tr_in("button", "Next"), "how-page", subject.key, number + 1
    buttons = [
        button(*back, disabled=not number),
        button(*onward, style=ButtonStyle.primary, disabled=page is pages[-1]),
        button(tr_in("button", "Full rules"), "full-rules", subject.key),
    ]
    return Screen(
        f"### {page.title}",
        picture(BOARD_FILE, alt) if pictured else view.text(*shown),
        "\n\n".join(filter(None, page.paragraphs)),
        *rows(buttons),
        f"-# {place}",
        accent=FELT,
        files=files,
    )


def full_rules(subject: Subject, *controls: Row) -> Screen:
    game = subject.game
    return Screen(
        f"### {translate(game.title)}\n{view_of(game).guide(subject.rules)}",
        text.lines(f"**{subject.whose}**", *(f"- {translate(line)}" for line in subject.terms)),
        f"-# {subject.timing}" if subject.timing else None,
        *rows([button(tr_in("button", "How to play"), "how-page", subject.key, 0)]),
        *controls,
        accent=FELT,
    )


def _players() -> list[Player]:
    names = [tr("Player {letter}", letter=letter_of(seat)) for seat in range(2)]
    return [Player(name, name, colour) for name, colour in zip(names, COLOURS, strict=False)]
