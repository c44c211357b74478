"""The leaderboard's message."""

from collections.abc import Mapping

from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.screen import GOLD, MENU_SIZE, Row, Screen, button, divider, menu, picture, rows
from cogs.kit.voice import speaking, tr, tr_in, tr_n, translate
from cogs.leaderboards import wording
from cogs.leaderboards.board_page import BoardPage
from cogs.leaderboards.view import View, has_board
from rules.games import GAMES
from rules.ranking.ratings import GAMES_NEEDED, RIVALS_NEEDED
from rules.text.messages import Joined, Moment, Number, Ordinal, TokenName
from storage.leaderboards import Board, Measure, Span
from storage.leaderboards.board_kind import KeptFor
from storage.leaderboards.boards import TURNS_NEEDED
from storage.leaderboards.ranking import Page, RankedPlayer
from storage.servers import ServerSettings

EVERY_GAME = "all"
"""A menu's value cannot be empty."""
_PODIUM_FILE = "podium.png"


def page_screen(found: BoardPage, caller: str, *, has_seasons: bool) -> Screen:
    view, page = found.view, found.page
    controls = [*_menus(view, found.averages, found.settings), *_buttons(view, page, has_seasons)]
    return _screen(found, _standing(found, caller), controls)


def live_screen(found: BoardPage, updated: float) -> Screen:
    """It belongs to nobody, so each of its buttons answers in private."""
    buttons = [
        button(tr("Find me"), "top-me", found.view),
        button(tr("Hall of fame"), "top-hall", found.view, 0),
    ]
    footer = tr("This board is live. It was updated {when}.", when=Moment(updated))
    return _screen(found, f"-# {footer}", rows(buttons))


def _screen(found: BoardPage, footer: str, controls: list[Row]) -> Screen:
    view = found.view
    key = tr("{arrows} compare with last week.", arrows=wording.UP + wording.DOWN)
    notes = [_note(view, found.page), key if found.last_week else ""]
    return Screen(
        _heading(view, found.averages, found.settings),
        picture(_PODIUM_FILE, _podium_in_words(found)) if found.podium else None,
        text.lines(*_listing(found)) or tr("Nobody is on this board yet. `/play` opens a table."),
        divider(),
        text.lines(footer, *(f"-# {note}" for note in notes if note)),
        *controls,
        accent=GOLD,
        files={_PODIUM_FILE: found.podium} if found.podium else None,
    )


def _listing(found: BoardPage) -> list[str]:
    board, page = found.view.board, found.page

    def row(line: RankedPlayer) -> str:
        # In a board's first week everybody is new, which is not worth saying.
        was = found.last_week.get(line.person.number)
        moved = wording.movement(line.rank, was) if found.last_week else ""
        medal = board.honours(line.figure)
        return wording.row(board.measure, line, own=line == page.own, medal=medal, moved=moved)

    listing = [row(line) for line in page.lines]
    if not page.own or page.own in page.lines:
        return listing
    above = page.own.rank < page.lines[0].rank
    return [row(page.own), "⋯", *listing] if above else [*listing, "⋯", row(page.own)]


def _standing(found: BoardPage, caller: str) -> str:
    own, kind = found.page.own, found.view.board.measure.kind
    if own is None:
        return tr("{player} is not on this board yet.", player=text.name_as_markup(caller))
    values = {
        "player": text.name(own.person),
        "rank": Number(own.rank),
        "players": Number(found.page.players),
    }
    if found.gap is None:
        return tr("{player} ranks {rank} of {players}.", **values)
    gap = (kind.gap or kind.figure)(found.gap)
    return tr(
        "{player} ranks {rank} of {players}, **{gap}** from the next place.", gap=gap, **values
    )


def _podium_in_words(found: BoardPage) -> str:
    steps = [
        tr(
            "{place}: {player}, with {figure}.",
            place=Ordinal(line.rank),
            player=text.plain_name(line.person),
            figure=wording.figure(found.view.board.measure, line.figure),
        )
        for line in found.medallists
    ]
    return " ".join([tr("A podium."), *steps])


def _heading(view: View, averages: Mapping[Board, str], settings: ServerSettings) -> str:
    measure, game, _ = view.board
    if measure is Measure.TOKENS:
        with speaking(text.voice_of(settings)):
            return "### " + tr("Most {tokens}", tokens=TokenName())
    rules = GAMES[game].scale_in_words(averages[view.board]) if view.board in averages else None
    what = Joined(" · ", [measure.kind.label, wording.SPANS[view.span]])
    if measure.kind.kept_for is KeptFor.NO_GAME:
        return f"### {translate(what)}"
    where = Joined(" · ", [GAMES[game].title if game else tr("All games"), rules])
    return f"### {translate(what)}\n-# {translate(where)}"


def _note(view: View, page: Page) -> str:
    marked = any(line and line.provisional for line in (*page.lines, page.own))
    match view.board.measure:
        case Measure.BOXES if not has_board(view.board.game, Measure.BOXES):
            return tr("{game} has no boxes to shut.", game=GAMES[view.board.game].title)
        case Measure.RATING:
            who = (
                ""
                if view.span is Span.EVER
                else tr("Ratings now, of those who played in this time.")
            )
            mark = tr(
                "{mark} is provisional, until {games} and {rivals}.",
                mark=wording.PROVISIONAL,
                games=tr_n("{count} game", "{count} games", GAMES_NEEDED),
                rivals=tr_n("{count} rival", "{count} rivals", RIVALS_NEEDED),
            )
            return "\n-# ".join(filter(None, [who, mark])) if marked else who
        case Measure.AVERAGE:
            game = GAMES[view.board.game]
            average = text.capital(translate(game.average))
            unit = (
                tr("{unit}; low is good.", unit=average)
                if game.low_is_good
                else tr("{unit}; high is good.", unit=average)
            )
            mark = tr_n(
                "{mark} is provisional, until {count} turn.",
                "{mark} is provisional, until {count} turns.",
                TURNS_NEEDED,
                mark=wording.PROVISIONAL,
            )
            return f"{unit}\n-# {mark}" if marked else unit
        case measure:
            return translate(measure.kind.note)


def _menus(view: View, averages: Mapping[Board, str], settings: ServerSettings) -> list[Row]:
    measure, game, scale = view.board
    measures = {
        each.value: translate(each.kind.label)
        for each in Measure
        if each is measure or has_board(game, each)
    }
    measures[Measure.TOKENS.value] = text.token_title(settings)
    menus = [menu(tr_in("a leaderboard", "Board"), measures, "top-measure", view, current=measure)]
    kind = measure.kind
    if kind.kept_for is not KeptFor.NO_GAME:
        games = {} if kind.needs_a_game else {EVERY_GAME: tr("All games")}
        games |= {
            name: translate(each.title)
            for name, each in GAMES.items()
            if name == game or has_board(name, measure)
        }
        menus.append(menu(tr("Game"), games, "top-game", view, current=game or EVERY_GAME))
    played = [
        (board.scale, clip(translate(GAMES[game].scale_in_words(words)), 100))
        for board, words in averages.items()
        if board.game == game
    ]
    if kind.kept_for is KeptFor.EACH_SET_OF_RULES and played[1:]:
        menus.append(menu(tr("Rules"), dict(played[:MENU_SIZE]), "top-rules", view, current=scale))
    if kind.spans[1:]:
        spans = {span.value: translate(wording.SPANS[span]) for span in kind.spans}
        menus.append(menu(tr("Period"), spans, "top-span", view, current=view.span))
    return menus


def _buttons(view: View, page: Page, has_seasons: bool) -> list[Row]:
    hall = button(tr("Hall of fame"), "top-hall", view, 0) if has_seasons else None
    if not page.last:
        return rows([hall])
    at, last = page.number, page.last
    turns = (("⏮", 0), ("◀", at - 1), ("▶", at + 1), ("⏭", last))
    paging = [
        button(label, "top-page", view, to, label, disabled=to == at or not 0 <= to <= last)
        for label, to in turns
    ]
    return [*rows(paging), *rows([button(tr("Find me"), "top-me", view), hall])]
