"""`/leaderboard` and its hall of fame."""

from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from discord import Interaction, app_commands

from bot.visitor import Visitor
from cogs.base import visitor_of
from cogs.kit import replies
from cogs.kit.audience import public_voice
from cogs.kit.presses import UnknownPress, on_press, picked
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import Voice, current, speaking, tr
from cogs.records.base import RecordsCog
from cogs.records.board_screen import EVERY_GAME, board_screen
from cogs.records.seasons import hall_of_fame
from cogs.records.view import View
from rules.messages import msg
from storage import players, seasons, servers
from storage.database import Transaction
from storage.standings import Board, Measure, Span, calendar, ranking, scales
from storage.standings.boards import ALL_GAMES

Choice = TypeVar("Choice", bound=StrEnum)


class Leaderboard(RecordsCog):
    @app_commands.command(description=msg("Who is ahead in this server, and where you stand."))
    async def leaderboard(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        async with self.reading(visitor) as tx:
            wins = Board(Measure.WINS)
            best = await ranking.leaders(tx, visitor.server, wins, Span.EVER, 0, most=1)
            board = wins if best and best[0].figure else Board(Measure.AVERAGE)
            view = View(str(visitor.user_id), board)
            with speaking(public_voice(interaction)):
                screen = await leaderboard_screen(tx, visitor, view, 0, self.bot.now())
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
        with speaking(_voice(interaction, view)):
            buttons = [
                button(tr("Earlier"), "top-hall", own, back + 1) if back + 1 < ended else None,
                button(tr("Later"), "top-hall", own, back - 1) if back else None,
                button(tr("Leaderboard"), "top-page", own, 0, ""),
            ]
            screen = hall_of_fame(season, *rows(buttons))
        await _answer(interaction, view, screen)

    async def _show(self, interaction: Interaction, view: View, page: int | None = 0) -> None:
        visitor = visitor_of(interaction)
        own = replace(view, owner=str(visitor.user_id))
        async with self.reading(visitor) as tx:
            with speaking(_voice(interaction, view)):
                screen = await leaderboard_screen(tx, visitor, own, page, self.bot.now())
        await _answer(interaction, view, screen)


async def leaderboard_screen(
    tx: Transaction, visitor: Visitor, view: View, number: int | None, now: float
) -> Screen:
    """With no number, the visitor's own page."""
    server = visitor.server
    settings, averages = await servers.settings(tx, server), await scales.played(tx, server)
    view = view.completed(averages)
    period = (await calendar.today(tx, server, settings.zone, now)).period(view.span)
    person = await players.find(tx, server, visitor.user_id)
    caller = person.number if person else None
    page = await ranking.page(
        tx, server, view.board, view.span, period, number=number, caller=caller, now=now
    )
    return board_screen(view, page, averages, settings, visitor.name)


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
