"""Keeps each table's one public message up to date."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from discord import Interaction

from bot.client import PubBot
from bot.display import CannotShow, ChannelGone
from cogs.kit import replies
from cogs.kit.replies import TOO_LATE, UNDELIVERED
from cogs.kit.screen import Screen
from cogs.table import public_screen
from cogs.table.easel import Easel, Easels
from cogs.table.private_boards import PrivateBoards
from cogs.table.scene import Scene
from rules.table import Phase
from rules.table.play import idlers
from storage import agenda
from storage.database import Unavailable
from storage.sitting import Sitting

log = logging.getLogger(__name__)

CROWD_GAP = 2.0
"""Seconds between edits where many play at once."""

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10003, 10008, 50013
NO_MORE_EDITS = (30046, 50083)  # an old message, and an archived thread


class Painter:
    def __init__(self, bot: PubBot) -> None:
        self._bot, self._landlord = bot, bot.landlord
        self._easels = Easels()
        self.private_boards = PrivateBoards(bot.landlord)
        self.crowd_gap = CROWD_GAP

    async def answer(self, interaction: Interaction, sitting: Sitting) -> None:
        """Answer a press with the table: in one request, unless its painter is busy or late."""
        pressed = interaction.message
        if pressed and not pressed.flags.ephemeral:
            await _best_effort(self._answer_in_place(interaction, pressed.id, sitting))
            return
        await self.private_boards.answer(interaction, sitting)
        if sitting.lags and not sitting.failed_redraws:
            await self.refresh(sitting)

    async def refresh(self, sitting: Sitting) -> None:
        """Redraw if Discord allows it. If not, the clock goes on trying."""
        await _best_effort(self.redraw(sitting))

    async def redraw(self, sitting: Sitting) -> None:
        async with self._easels.take(_key(sitting)) as easel:
            if easel.drawn < sitting.table.version:
                await self._edit(easel, await self._newest(sitting))

    async def nudge(self, sitting: Sitting) -> None:
        async with self._easels.take(_key(sitting)) as easel:
            sitting = await self._newest(sitting)
            ping = idlers(sitting.table) if sitting.table.is_open else ()
            try:
                await self._post(easel, sitting, ping=ping)
            except CannotShow:
                await self._edit(easel, sitting)

    async def post(self, sitting: Sitting, *, role_ping: int | None = None) -> None:
        """Put the table at the bottom of its channel, with no interaction to answer."""
        async with self._easels.take(_key(sitting)) as easel:
            await _best_effort(self._post(easel, await self._newest(sitting), role_ping=role_ping))

    async def present(self, interaction: Interaction, sitting: Sitting) -> None:
        """Answer with the table as a new message, in place of any other copy."""
        async with self._easels.take(_key(sitting)) as easel:
            # Another copy may have been stored since the caller looked, and must be removed.
            sitting = await self._landlord.look(*_key(sitting))
            sitting = replace(sitting, can_attach=interaction.app_permissions.attach_files)
            try:
                screen = public_screen(Scene(sitting))
                message = await replies.say(interaction, screen, private=False)
            except UNDELIVERED:
                await _best_effort(self._recover(easel, interaction, sitting))
            else:
                await self._adopt(easel, sitting, message)

    async def _answer_in_place(
        self, interaction: Interaction, pressed: int, sitting: Sitting
    ) -> None:
        version = sitting.table.version
        async with self._easels.take(_key(sitting), interaction) as easel:
            if easel.drawn >= version and pressed == sitting.message:
                return
            if easel.waited or pressed != sitting.message:
                sitting = await self._newest(sitting)
            if sitting.message not in (None, pressed):
                # A crash between posting and storing left this copy behind.
                await replies.acknowledge(interaction)
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
                await self._edit(easel, sitting)
                return
            try:
                await replies.update(interaction, public_screen(Scene(sitting)))
            except UNDELIVERED as error:
                log.warning("An answer was not delivered: %s", replies.describe(error))
                if getattr(error, "code", None) not in TOO_LATE:
                    await replies.acknowledge(interaction)
                await self._edit(easel, sitting)
            else:
                await self._adopt(easel, sitting, pressed)

    async def _recover(self, easel: Easel, interaction: Interaction, sitting: Sitting) -> None:
        """After an answer that failed, though it may have taken effect."""
        with suppress(*UNDELIVERED):
            message = await interaction.original_response()
            if not message.flags.ephemeral and message.id != getattr(interaction.message, "id", 0):
                await self._adopt(easel, sitting, message.id)
                return
        await self._post(easel, sitting)

    async def _newest(self, sitting: Sitting) -> Sitting:
        await self._easels.rested(_key(sitting))
        return await self._landlord.look(*_key(sitting))

    async def _edit(self, easel: Easel, sitting: Sitting) -> None:
        if sitting.message is None:
            await self._post(easel, sitting)
            return
        message = self._channel(sitting).get_partial_message(sitting.message)
        try:
            await _with_or_without_picture(sitting, lambda s: message.edit(**s.to_edit()))
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if code == UNKNOWN_MESSAGE:
                await self._replace_deleted(easel, sitting)
            elif code in NO_MORE_EDITS:
                await self._post(easel, sitting)
            else:
                raise _cannot_show(error) from None
        else:
            await self._adopt(easel, sitting, sitting.message)

    async def _replace_deleted(self, easel: Easel, sitting: Sitting) -> None:
        # Nobody knows how long it has been gone, so whoever is due gets a whole timer.
        async with self._bot.database.write(sitting.server) as tx:
            await agenda.note_message(tx, *_key(sitting), None)
            await agenda.owe(tx, *_key(sitting), sitting.table.terms.timer)
        await self._post(easel, await self._landlord.give_time(*_key(sitting)))

    async def _post(
        self,
        easel: Easel,
        sitting: Sitting,
        *,
        ping: tuple[int, ...] = (),
        role_ping: int | None = None,
    ) -> None:
        channel = self._channel(sitting)
        try:
            message = await _with_or_without_picture(
                sitting, lambda s: channel.send(**s.to_send()), ping, role_ping
            )
        except UNDELIVERED as error:
            raise _cannot_show(error) from None
        await self._adopt(easel, sitting, message.id)

    async def _adopt(self, easel: Easel, sitting: Sitting, message: int) -> None:
        """Note that this message shows this version, and remove the copy that it replaces."""
        table = sitting.table
        if message != sitting.message:
            async with self._bot.database.write(sitting.server) as tx:
                await agenda.note_message(tx, *_key(sitting), message)
            if sitting.message:
                with suppress(*UNDELIVERED):
                    await self._channel(sitting).get_partial_message(sitting.message).delete()
        easel.drawn = table.version
        self._bot.shown.add(agenda.Shown(*_key(sitting), message, table.version, self._bot.now()))
        if table.terms.night or (table.phase is not Phase.LOBBY and table.rules.together):
            self._easels.rest(_key(sitting), self.crowd_gap)
            await self.private_boards.catch_up(sitting)

    def _channel(self, sitting: Sitting) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(sitting.channel, guild_id=sitting.server)


def _key(sitting: Sitting) -> tuple[int, int]:
    return sitting.server, sitting.number


async def _with_or_without_picture(
    sitting: Sitting,
    send: Callable[[Screen], Awaitable[discord.Message]],
    ping: tuple[int, ...] = (),
    role_ping: int | None = None,
) -> discord.Message:
    """Attach Files may have been taken away since anybody last pressed."""
    screen = public_screen(Scene(sitting, ping=ping, role_ping=role_ping))
    try:
        return await send(screen)
    except discord.Forbidden as error:
        if error.code != MISSING_PERMISSIONS or not screen.files:
            raise
    return await _with_or_without_picture(replace(sitting, can_attach=False), send, ping, role_ping)


def _cannot_show(error: BaseException) -> CannotShow:
    gone = getattr(error, "code", None) == UNKNOWN_CHANNEL
    return (ChannelGone if gone else CannotShow)(replies.describe(error))


async def _best_effort(drawing: Awaitable[None]) -> None:
    """The move is already stored, so a failure to draw it is no failure of the press."""
    try:
        await drawing
    except (CannotShow, Unavailable) as error:
        log.warning("A table was not drawn, and the clock will try again: %s", error)
