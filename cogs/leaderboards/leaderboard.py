"""`/leaderboard` and its hall of fame."""

from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from discord import Interaction, app_commands

from bot.visitor import Visitor
from cogs.kit import replies
from cogs.kit.audience import public_voice
from cogs.kit.base import visitor_of
from cogs.kit.looking_up import RecordsCog
from cogs.kit.presses import UnknownPress, on_press, picked
from cogs.kit.screen import Screen, button, rows
from cogs.kit.topics import Topic
from cogs.kit.visibility import sight_of
from cogs.kit.voice import Voice, current, speaking, tr
from cogs.leaderboards.board_page import BoardPage, read_page
from cogs.leaderboards.board_screen import EVERY_GAME, page_screen
from cogs.leaderboards.champions import hall_of_fame
from cogs.leaderboards.choices import CHOICES, GAME_HELP, PERIOD_HELP, view_of
from cogs.leaderboards.view import View, has_board
from rules.pubs import is_chat
from rules.text.messages import msg
from storage import players, seasons
from storage.cups import finding as cups
from storage.database import Transaction
from storage.leaderboards import Board, Measure, Span
from storage.leaderboards.board_kind import KeptFor
from storage.leaderboards.boards import ALL_GAMES

Choice = TypeVar("Choice", bound=StrEnum)


class Leaderboard(RecordsCog):
    topic = Topic(
        "records",
        msg("Leaderboards and records"),
        msg("Each server and chat has its own leaderboards. `/stats` shows your badges."),
        ("leaderboard", "stats", "history", "box"),
        place=50,
    )

    @app_commands.command(description=msg("Who is ahead here, and where you stand."))
    @app_commands.describe(board=msg("What it ranks."), game=GAME_HELP, period=PERIOD_HELP)
    @app_commands.choices(**CHOICES)
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        game: str | None = None,
        period: str | None = None,
    ) -> None:
        visitor, boards = visitor_of(interaction), [board] if board else _boards_of(game)
        async with self.reading(visitor) as tx:
            views = [view_of(str(visitor.user_id), each, game, period) for each in boards]
            found, wants_picture = await _read(tx, visitor, views, 0, self.bot.now())
        with speaking(public_voice(interaction)):
            screen = await _drawn(found, visitor, wants_picture)
        await replies.say(interaction, screen, private=False)

    @on_press("top-measure")
    async def measure_picked(self, interaction: Interaction, encoded: str) -> None:
        view = View.parse(encoded)
        board = Board(_picked(interaction, Measure), view.board.game)
        await self._show(interaction, replace(view, board=board))

    @on_press("top-game")
    async def game_picked(self, interaction: Interaction, encoded: str) -> None:
        game = picked(interaction)
        view = View.parse(encoded).of_game(ALL_GAMES if game == EVERY_GAME else game)
        await self._show(interaction, view)

    @on_press("top-rules")
    async def rules_picked(self, interaction: Interaction, encoded: str) -> None:
        view = View.parse(encoded)
        await self._show(interaction, view.of_game(view.board.game, picked(interaction)))

    @on_press("top-span")
    async def span_picked(self, interaction: Interaction, encoded: str) -> None:
        await self._show(interaction, replace(View.parse(encoded), span=_picked(interaction, Span)))

    @on_press("top-page")
    async def page_turned(self, interaction: Interaction, encoded: str, page: int, _: str) -> None:
        """The last argument only tells apart two buttons that lead to one page."""
        await self._show(interaction, View.parse(encoded), page)

    @on_press("top-me")
    async def find_me(self, interaction: Interaction, encoded: str) -> None:
        await self._show(interaction, View.parse(encoded), None)

    @on_press("top-hall")
    async def hall(self, interaction: Interaction, encoded: str, back: int) -> None:
        """`back` counts seasons from the last to have ended."""
        visitor, view = visitor_of(interaction), View.parse(encoded)
        own = replace(view, owner=str(visitor.user_id))
        async with self.reading(visitor) as tx:
            ended = await seasons.ended(tx, visitor.server)
            back = max(0, min(back, ended - 1))
            season = await seasons.load(tx, visitor.server, ended - back)
            sight = sight_of(interaction, await players.find(tx, visitor.server, visitor.user_id))
            has_cups = await cups.any_settled(tx, visitor.server, None, sight)
        with speaking(_voice(interaction, view)):
            buttons = [
                button(tr("Earlier"), "top-hall", own, back + 1) if back + 1 < ended else None,
                button(tr("Later"), "top-hall", own, back - 1) if back else None,
                button(tr("Cup winners"), "cup-past", 0, 0) if has_cups else None,
                button(tr("Leaderboard"), "top-page", own, 0, ""),
            ]
            screen = hall_of_fame(season, *rows(buttons))
        await _answer(interaction, view, screen)

    async def _show(self, interaction: Interaction, view: View, page: int | None = 0) -> None:
        visitor = visitor_of(interaction)
        own = replace(view, owner=str(visitor.user_id))
        async with self.reading(visitor) as tx:
            found, wants_picture = await _read(tx, visitor, [own], page, self.bot.now())
        with speaking(_voice(interaction, view)):
            screen = await _drawn(found, visitor, wants_picture)
        await _answer(interaction, view, screen)


def _boards_of(game: str | None) -> list[str]:
    if game is None:
        return list(Measure)
    by_game = (each for each in Measure if each.kind.kept_for is not KeptFor.NO_GAME)
    return [each for each in by_game if has_board(game, each)]


async def _read(
    tx: Transaction, visitor: Visitor, views: list[View], number: int | None, now: float
) -> tuple[BoardPage, bool]:
    person = await players.find(tx, visitor.server, visitor.user_id)
    found = await read_page(
        tx, visitor.server, views, number, person.number if person else None, now
    )
    return found, visitor.place.can_attach and not (person and person.text_board)


async def _drawn(found: BoardPage, visitor: Visitor, wants_picture: bool) -> Screen:
    shown = await found.pictured() if wants_picture else found
    return page_screen(shown, visitor.name, has_seasons=not is_chat(visitor.server))


def _voice(interaction: Interaction, pressed: View) -> Voice:
    """The server's, if the answer takes the place of a public board."""
    is_private = interaction.message and interaction.message.flags.ephemeral
    is_own = pressed.owner == str(interaction.user.id)
    return public_voice(interaction) if is_own and not is_private else current()


async def _answer(interaction: Interaction, pressed: View, screen: Screen) -> None:
    if pressed.owner == str(interaction.user.id):
        await replies.update(interaction, screen)
    else:
        await replies.say(interaction, screen)


def _picked(interaction: Interaction, kind: type[Choice]) -> Choice:
    try:
        return kind(picked(interaction))
    except ValueError:
        raise UnknownPress from None
