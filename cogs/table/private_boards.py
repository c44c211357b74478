"""The boards that only their own player sees, where everyone plays at once."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from discord import Interaction, InteractionResponseType

from bot.client.undelivered import UNDELIVERED
from bot.table.landlord import Landlord
from cogs.kit import replies
from cogs.kit.audience import player_voice
from cogs.kit.message_locks import MessageLocks
from cogs.kit.messenger import TOKEN_LIFE
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking
from cogs.table.screens.game import private_screen
from cogs.table.screens.scene import Scene
from cogs.table.tutor import Tutor
from rules.refusal import Refusal
from rules.text.messages import msg
from storage.table.sitting import Sitting

log = logging.getLogger(__name__)


class _Open(NamedTuple):
    interaction: Interaction
    turn: int
    at: float


class PrivateBoards:
    """Turning a waiting board over at a new round is a courtesy: `My board` always works."""

    def __init__(self, landlord: Landlord, tutor: Tutor) -> None:
        self._landlord, self._tutor = landlord, tutor
        self._locks = MessageLocks()
        self._open: dict[tuple[int, int], dict[int, _Open]] = {}

    async def give(self, interaction: Interaction, sitting: Sitting) -> None:
        """Answer with a new private board."""
        seat = _seat_of(interaction, sitting)
        sitting = replace(sitting, can_attach=interaction.app_permissions.attach_files)
        await replies.say(interaction, self._screen(interaction, sitting, seat))
        # A late answer is a follow-up, and the interaction's own message is then the public one.
        if interaction.response.type is InteractionResponseType.channel_message:
            self._remember(interaction, sitting, seat)

    async def answer(self, interaction: Interaction, sitting: Sitting) -> None:
        """Answer a press on a private board by redrawing it."""
        seat = _seat_of(interaction, sitting)
        async with self._locks.take((sitting.server, sitting.number, seat), interaction) as lock:
            if lock.waited:
                sitting = await self._landlord.look(sitting.server, sitting.number)
            try:
                await replies.update(interaction, self._screen(interaction, sitting, seat))
            except UNDELIVERED as error:
                log.warning("A private board was not drawn: %s", replies.describe(error))
            else:
                self._remember(interaction, sitting, seat)

    async def catch_up(self, sitting: Sitting) -> None:
        """Redraw the boards that were drawn in an earlier round, or before the end."""
        key, table = (sitting.server, sitting.number), sitting.table
        boards = self._open.get(key, {}) if table.is_running else self._open.pop(key, {})
        behind = {
            seat: board
            for seat, board in boards.items()
            if not table.is_running or board.turn < table.game_on.position.turn
        }
        await asyncio.gather(*(self._turn_over(sitting, *entry) for entry in behind.items()))

    async def _turn_over(self, sitting: Sitting, seat: int, board: _Open) -> None:
        key = sitting.server, sitting.number
        async with self._locks.take((*key, seat)):
            boards = self._open.get(key, {})
            pressed_since = boards.get(seat, board) is not board
            if pressed_since or self._landlord.context.now() - board.at > TOKEN_LIFE:
                return
            if seat in boards:
                boards[seat] = board._replace(turn=sitting.table.game_on.position.turn)
            with suppress(*UNDELIVERED):
                await replies.update(
                    board.interaction, self._screen(board.interaction, sitting, seat)
                )

    def _remember(self, interaction: Interaction, sitting: Sitting, seat: int) -> None:
        key, now = (sitting.server, sitting.number), self._landlord.context.now()
        if not sitting.table.is_running:
            self._open.get(key, {}).pop(seat, None)
            return
        if key not in self._open:
            self._open = {
                other: boards
                for other, boards in self._open.items()
                if any(now - board.at <= TOKEN_LIFE for board in boards.values())
            }
        turn = sitting.table.game_on.position.turn
        self._open.setdefault(key, {})[seat] = _Open(interaction, turn, now)

    def _screen(self, interaction: Interaction, sitting: Sitting, seat: int) -> Screen:
        """In its player's voice, though a timer or somebody else's press may be turning it over."""
        person = sitting.people[sitting.table.seats[seat].player]
        with speaking(player_voice(interaction, person, sitting.settings)):
            return private_screen(Scene(sitting, tutor=self._tutor), seat)


def _seat_of(interaction: Interaction, sitting: Sitting) -> int:
    person = sitting.person_of(interaction.user.id)
    seat = None if person is None else sitting.table.seat_of(person.number)
    if seat is None:
        raise Refusal(
            msg("You are not playing at this table, so you have no board."), code="no-board"
        )
    return seat
