"""The leaderboard's message."""

from collections.abc import Mapping

from cogs.kit import text
from cogs.kit.screen import GOLD, MENU_SIZE, Row, Screen, button, menu, rows
from cogs.records import wording
from cogs.records.view import ONE_GAME_ONLY, View
from rules.games import GAMES
from rules.ratings import GAMES_NEEDED, RIVALS_NEEDED
from rules.words import count
from storage.servers import ServerSettings
from storage.standings import Board, Measure, Span
from storage.standings.boards import TURNS_NEEDED
from storage.standings.ranking import Page

EVERY_GAME = "all"
"""A menu's value cannot be empty."""


def board_screen(
    view: View, page: Page, averages: Mapping[Board, str], settings: ServerSettings, caller: str
) -> Screen:
    measure = view.board.measure
    listing = [wording.row(measure, line, own=line == page.own) for line in page.lines]
    if page.own and page.own not in page.lines:
        own = wording.row(measure, page.own, own=True)
        above = page.own.rank < page.lines[0].rank
        listing = [own, "⋯", *listing] if above else [*listing, "⋯", own]
    standing = (
        f"ranks {page.own.rank:,} of {page.players:,}" if page.own else "is not on this board yet"
    )
    return Screen(
        _heading(view, averages, settings),
        text.lines(*listing) or "Nobody is on this board yet. `/play` opens a table.",
        f"-# {text.escape(caller, text.LONGEST_NAME)} {standing}. {_note(view, page)}",
        *_menus(view, averages, settings),
        *_buttons(view, page),
        accent=GOLD,
    )


def _heading(view: View, averages: Mapping[Board, str], settings: ServerSettings) -> str:
    measure, game, _ = view.board
    if measure is Measure.TOKENS:
        return f"### Most {text.escape(settings.token_name)}"
    where = [GAMES[game].title if game else "All games", averages.get(view.board)]
    return (
        f"### {wording.MEASURES[measure]} · {wording.SPANS[view.span]}\n"
        f"-# {' · '.join(filter(None, where))}"
    )


def _note(view: View, page: Page) -> str:
    marked = any(line and line.provisional for line in (*page.lines, page.own))
    match view.board.measure:
        case Measure.WINS:
            return "Only games between two or more people count."
        case Measure.TOKENS:
            return "Wallets as they stand now."
        case Measure.NET:
            return "Pots and side bets, less the stakes."
        case Measure.BOXES:
            return "Solo games count too."
        case Measure.RATING:
            who = "" if view.span is Span.EVER else "Ratings now, of those who played in this time."
            until = f"{GAMES_NEEDED} games and {RIVALS_NEEDED} rivals"
            return (
                f"{who}\n-# {wording.PROVISIONAL} is provisional, until {until}." if marked else who
            )
        case Measure.AVERAGE:
            game = GAMES[view.board.game]
            unit = f"{game.average.capitalize()}; {'low' if game.low_is_good else 'high'} is good."
            mark = (
                f"\n-# {wording.PROVISIONAL} is provisional, until {count(TURNS_NEEDED, 'turn')}."
            )
            return unit + mark * marked


def _menus(view: View, averages: Mapping[Board, str], settings: ServerSettings) -> list[Row]:
    measure, game, scale = view.board
    measures = {each.value: label for each, label in wording.MEASURES.items()}
    measures[Measure.TOKENS.value] = text.token_title(settings)
    menus = [menu("Board", measures, "top-measure", view, current=measure)]
    if measure is Measure.TOKENS:
        return menus
    games = {} if measure in ONE_GAME_ONLY else {EVERY_GAME: "All games"}
    games |= {name: each.title for name, each in GAMES.items()}
    menus.append(menu("Game", games, "top-game", view, current=game or EVERY_GAME))
    played = [(board.scale, words) for board, words in averages.items() if board.game == game]
    if measure is Measure.AVERAGE and played[1:]:
        menus.append(menu("Rules", dict(played[:MENU_SIZE]), "top-rules", view, current=scale))
    spans = {span.value: label for span, label in wording.SPANS.items()}
    return [*menus, menu("Period", spans, "top-span", view, current=view.span)]


def _buttons(view: View, page: Page) -> list[Row]:
    hall = button("Hall of fame", "top-hall", view, 0)
    if not page.last:
        return rows([hall])
    at, last = page.number, page.last
    turns = (("⏮", 0), ("◀", at - 1), ("▶", at + 1), ("⏭", last))
    paging = [
        button(label, "top-page", view, to, label, disabled=to == at or not 0 <= to <= last)
        for label, to in turns
    ]
    return [*rows(paging), *rows([button("Find me", "top-me", view), hall])]
