"""Opening a table: `/play`, a thread when the channel is busy, and `Rematch`."""

from dataclasses import replace
from functools import partial
from typing import Final

import discord
from discord import ButtonStyle, Interaction

from bot.table import claims
from bot.table.admission import ChannelBusy
from bot.table.challenges import Rival, SeatsReserved
from bot.table.landlord import Opponent
from bot.table.timers import TableTimers
from cogs.kit import packing, replies, threads
from cogs.kit.base import visitor_of
from cogs.kit.escaping import clip
from cogs.kit.options import TABLE_ORDER, command_with_options
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import Screen, button, custom_id, rows
from cogs.kit.topics import Topic
from cogs.kit.voice import tr, translate
from cogs.table.base import TableCog, play_group
from cogs.table.challenges import rival_named, rival_of
from rules.games import GAMES
from rules.games.coach import Level
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.table import silence
from rules.table.terms import ANTE, options_of
from rules.text.messages import msg
from storage.table.sitting import Sitting

_LONGEST_CUSTOM_ID: Final = 100
_NO_ANTE: Final[Chosen] = {ANTE.name: 0}
"""A button that names no ante stakes none, whatever the house rules say."""
_AGAINST: Final = (discord.User, msg("Challenge this person. Nobody else can take the seat."), None)


class Play(TableCog):
    topic = Topic(
        "playing",
        msg("Playing a game"),
        msg("A channel has one table at a time. A `timer` of an hour or more makes a slow game."),
        ("play", "games", "Challenge", "table"),
        place=10,
    )

    async def cog_load(self) -> None:
        self._threads_under_way: set[int] = set()
        bot = self.bot
        timers = TableTimers(self.landlord, self.painter, bot.workers, bot.pacer.is_running_short)
        timers.register(bot.clock, bot.redraws)
        for game in GAMES.values():
            opener = partial(self.open_table, game=game.name)
            summary = clip(game.summary, 100)
            play_group(bot).add_command(
                command_with_options(
                    game.name,
                    summary,
                    options_of(game),
                    opener,
                    order=TABLE_ORDER,
                    against=_AGAINST,
                )
            )

    async def open_table(
        self,
        interaction: Interaction,
        typed: Chosen,
        *,
        game: str,
        night: bool = False,
        against: discord.User | discord.Member | None = None,
    ) -> None:
        rival = rival_of(interaction, against) if against else None
        await self._open(interaction, game, typed, night=night, rival=rival)

    @on_press("challenge")
    async def _challenge_pressed(self, interaction: Interaction, game: str, user_id: str) -> None:
        if game not in GAMES:
            raise UnknownPress
        rival = await rival_named(interaction, user_id)
        await self._open(interaction, game, _NO_ANTE, rival=rival)

    @on_press("play")
    async def play_pressed(self, interaction: Interaction, game: str) -> None:
        if game not in GAMES:
            raise UnknownPress
        await self.open_table(interaction, _NO_ANTE, game=game)

    @on_press("play-computer")
    async def _play_computer_pressed(self, interaction: Interaction, game: str) -> None:
        if game not in GAMES:
            raise UnknownPress
        await self._open(interaction, game, _NO_ANTE, rival=Level.REGULAR)

    @on_press("offer-computer")
    async def _computer_offer_pressed(self, interaction: Interaction, game: str) -> None:
        if game not in GAMES:
            raise UnknownPress
        await self._take_offer(interaction, game, _NO_ANTE, night=False, rival=Level.REGULAR)

    @on_press("thread")
    async def thread_pressed(
        self, interaction: Interaction, game: str, night: int, packed: str
    ) -> None:
        """The offers that 1.0 made."""
        typed = packing.unpack_by_position(game, packed, night=bool(night))
        await self._take_offer(interaction, game, typed, night=bool(night))

    @on_press("offer")
    async def _offer_pressed(
        self, interaction: Interaction, game: str, night: int, packed: str
    ) -> None:
        if game not in GAMES:
            raise UnknownPress
        typed = packing.unpack(options_of(GAMES[game], night=bool(night)), packed)
        await self._take_offer(interaction, game, typed, night=bool(night))

    @on_press("offer-to")
    async def _challenge_offer_pressed(
        self, interaction: Interaction, game: str, user_id: str, packed: str
    ) -> None:
        if game not in GAMES:
            raise UnknownPress
        typed, rival = (
            packing.unpack(options_of(GAMES[game]), packed),
            await rival_named(interaction, user_id),
        )
        await self._take_offer(interaction, game, typed, night=False, rival=rival)

    @on_press("rematch")
    async def rematch_pressed(self, interaction: Interaction, table: int) -> None:
        sitting, is_new = await self.landlord.rematch(visitor_of(interaction), table)
        if is_new:
            await self.painter.present(interaction, sitting)
            await self._ping_rival(sitting)
        else:
            await replies.say(interaction, tr("You have joined the rematch."))
            await self.painter.refresh(sitting)
            self.messenger.keep_token(interaction)
            await self.call_back(sitting)

    async def _open(
        self,
        interaction: Interaction,
        game: str,
        typed: Chosen,
        *,
        night: bool = False,
        rival: Opponent | None,
    ) -> None:
        visitor = visitor_of(interaction)
        try:
            sitting = await self.landlord.open(visitor, game, typed, night=night, against=rival)
        except ChannelBusy as busy:
            if await self._claim_channel(interaction, busy.sitting):
                await self._open(interaction, game, typed, night=night, rival=rival)
                return
            if not threads.can_make_thread(interaction.channel, interaction.app_permissions):
                raise
            press = _offer_of(game, typed, rival, night=night)
            if len(custom_id(*press)) > _LONGEST_CUSTOM_ID:
                raise
            offer = button(tr("Open in a thread"), *press, style=ButtonStyle.primary)
            await replies.say(interaction, Screen(translate(busy.message), *rows([offer])))
        else:
            await self.painter.present(interaction, sitting)
            await self._ping_rival(sitting)

    async def _claim_channel(self, interaction: Interaction, present: Sitting) -> bool:
        """Put out whoever has been silent for too long, and show it. Others may yet play on."""
        if silence.claim_from(present.table) is None:
            return False
        visitor = visitor_of(interaction)
        try:
            after = await claims.claim(self.landlord, visitor, present.number, wants_channel=True)
        except Refusal:
            return False
        await self.painter.present(interaction, after)
        return True

    async def _ping_rival(self, sitting: Sitting) -> None:
        if sitting.table.absent:
            await self.bot.outbox.flush(sitting.server, SeatsReserved)

    async def _take_offer(
        self,
        interaction: Interaction,
        game: str,
        typed: Chosen,
        *,
        night: bool,
        rival: Opponent | None = None,
    ) -> None:
        if interaction.message is None:
            raise UnknownPress
        offer = interaction.message.id
        if offer in self._threads_under_way:
            await replies.acknowledge(interaction)
            return
        self._threads_under_way.add(offer)
        try:
            await self._open_in_thread(interaction, game, typed, night=night, rival=rival)
        finally:
            self._threads_under_way.remove(offer)

    async def _open_in_thread(
        self,
        interaction: Interaction,
        game: str,
        typed: Chosen,
        *,
        night: bool,
        rival: Opponent | None = None,
    ) -> None:
        visitor, channel = visitor_of(interaction), interaction.channel
        if not isinstance(channel, discord.TextChannel):
            raise UnknownPress
        await self.landlord.check_could_open(visitor, game, typed, night=night, against=rival)
        title = translate(GAMES[game].title)
        named = tr("{game} with {player}", game=title, player=visitor.name)
        thread = await threads.make_thread(channel, named, title)
        place = replace(visitor.place, channel=thread.id, parent=channel.id)
        sitting = await self.landlord.open(
            replace(visitor, place=place), game, typed, night=night, against=rival
        )
        await self.painter.post(sitting)
        await self._ping_rival(sitting)
        await replies.update(
            interaction, tr("Your table is open in {thread}.", thread=thread.mention)
        )


def _offer_of(
    game: str, typed: Chosen, rival: Opponent | None, *, night: bool
) -> tuple[str, *tuple[object, ...]]:
    """The verb and the arguments of a button that opens the same table in a thread."""
    if isinstance(rival, Level):
        return "offer-computer", game
    packed = packing.pack(options_of(GAMES[game], night=night), typed)
    if isinstance(rival, Rival):
        return "offer-to", game, rival.user_id, packed
    return "offer", game, int(night), packed
