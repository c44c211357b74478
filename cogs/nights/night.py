"""`/night`: Shut the Box for the whole server at once, now or on a schedule."""

from functools import partial
from typing import cast
from zoneinfo import ZoneInfo

import discord
from discord import Interaction, app_commands

from bot import wall_time
from bot.due.clock import NotYet
from bot.nights import schedule
from bot.undelivered import CannotShow, ChannelGone
from bot.visitor import Place
from cogs import moderator_wording
from cogs.base import visitor_of
from cogs.kit import replies, text
from cogs.kit.options import command_with_options
from cogs.kit.screen import FELT, Screen
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.table.play import Play
from rules.games import GAMES
from rules.messages import msg
from rules.options import Chosen
from rules.refusal import Refusal
from rules.table import Phase
from rules.table.terms import PUB_GAME, options_of
from rules.words import duration
from storage import nights, servers
from storage.due import DueRows, Shards
from storage.nights import Night
from storage.outbox import Waiting

OPTIONS = options_of(GAMES[PUB_GAME], night=True)
NIGHTS_A_HEARTBEAT = 25


class Nights(ModeratorCog):
    async def cog_load(self) -> None:
        play = cast("Play", self.bot.get_cog(Play.__name__))
        start = command_with_options(
            "start",
            msg(
                "Open {game} for up to 50 players, who all play at once.",
                game=GAMES[PUB_GAME].title,
            ),
            OPTIONS,
            partial(play.open_table, game=PUB_GAME, night=True),
        )
        book = command_with_options(
            "schedule",
            "For moderators: schedule a night in this channel.",
            OPTIONS,
            self.book,
            day=(str, "A weekday, today, tomorrow, or a date such as 2027-03-14.", ...),
            time=(str, "In this server's time zone, such as 20:00 or 8:30pm.", ...),
            weekly=(bool, "Whether it comes round every week.", False),
            role=(discord.Role, "Who is pinged when the lobby opens.", None),
        )
        book.autocomplete("day")(_suggest_days)
        group = app_commands.Group(name="night", description="Pub night: everyone plays at once.")
        group.add_command(start)
        group.add_command(book)
        group.command(name="list", description="The nights that are scheduled.")(self.show)
        group.command(description="For moderators: take a night off the schedule.")(self.cancel)
        self.bot.tree.add_command(group)
        self.bot.clock.register(DueRows("nights"), self._attend)
        self.bot.outbox.register(schedule.NightOpened, self._post_lobby)

    async def book(
        self,
        interaction: Interaction,
        typed: Chosen,
        *,
        day: str,
        time: str,
        weekly: bool,
        role: discord.Role | None,
    ) -> None:
        moderator = moderator_of(interaction)
        if not _may_post(interaction.app_permissions, interaction.channel):
            raise Refusal(
                "The bot could not post the lobby here. `/admin check` says what it lacks."
            )
        if role and role.is_default():
            raise Refusal("A night cannot ping everyone. Choose a role that people can opt into.")
        if role and not role.mentionable and not interaction.permissions.mention_everyone:
            raise Refusal(f"You may not ping {role.mention} yourself, so the bot will not for you.")
        booking = schedule.Booking(day, time, weekly, role.id if role else None)
        done = await schedule.book(self.landlord, moderator, booking, typed)
        await self.confirm(
            interaction,
            done,
            _ping_warning(role, interaction.app_permissions) if role else None,
            f"-# The time is by `{done.settings.time_zone}`, and is shown in your own zone. "
            f"The lobby opens up to {duration(schedule.OPENS_AHEAD)} before.",
        )

    async def show(self, interaction: Interaction) -> None:
        server = visitor_of(interaction).server
        async with self.database.read() as tx:
            found = await nights.to_come(tx, server)
            zone = (await servers.settings(tx, server)).zone
        if not found:
            raise Refusal("No night is scheduled. `/night start` opens one now.")
        entries = [self._entry(night, zone) for night in found.values()]
        for page in text.pages(entries):
            await replies.say(interaction, Screen(page, accent=FELT))

    @app_commands.describe(night="Its number in /night list.")
    async def cancel(self, interaction: Interaction, night: int) -> None:
        done = await schedule.cancel(self.landlord, moderator_of(interaction), night)
        await self.confirm(interaction, done)

    async def open_lobbies(self, shards: Shards) -> None:
        """Ahead of the clock, which attends to each night by itself."""
        async with self.database.read() as tx:
            due = await nights.due(tx, shards, self.bot.now(), NIGHTS_A_HEARTBEAT)
        for night in due if self.bot.is_ready() else ():
            await self._attend(night.server, night.number)
            await self.bot.outbox.flush(night.server, schedule.NightOpened)

    async def _attend(self, server: int, number: int) -> None:
        if not self.bot.is_ready():
            raise NotYet  # Until then, every channel would look hidden.
        async with self.database.read() as tx:
            night = (await nights.to_come(tx, server)).get(number)
        if night and night.due_at is not None and night.due_at <= self.bot.now():
            await schedule.attend(self.landlord, night, self._find)

    async def _post_lobby(self, opened: schedule.NightOpened, waiting: Waiting) -> None:
        sitting = await self.landlord.look(waiting.server, opened.table)
        if sitting.table.phase is Phase.LOBBY:
            await self.painter.announce(sitting, opened.role)

    async def _find(self, night: Night) -> Place:
        try:
            # An archived thread is not cached, and posting in it wakes it.
            channel = self.bot.get_channel(night.channel) or await self.bot.fetch_channel(
                night.channel
            )
        except discord.NotFound:
            raise ChannelGone from None
        except replies.UNDELIVERED:
            raise CannotShow from None
        allowed = self._permissions_in(channel)
        if not _may_post(allowed, channel):
            raise CannotShow
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place(night.server, night.channel, parent, allowed.attach_files)

    def _permissions_in(self, channel: object) -> discord.Permissions:
        """None at all until the channel's server is in the cache."""
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(home, discord.abc.GuildChannel) or not self.bot.get_channel(home.id):
            return discord.Permissions.none()
        return cast("discord.abc.GuildChannel", channel).permissions_for(home.guild.me)

    def _entry(self, night: Night, zone: ZoneInfo) -> str:
        start = text.when(wall_time.instant(night.wall_time, zone), "F")
        channel = self.bot.get_channel(night.channel)
        guild = self.bot.get_guild(night.server)
        warning = None
        if night.role and guild and channel:
            warning = _ping_warning(guild.get_role(night.role), self._permissions_in(channel))
        return text.lines(
            f"**Night {night.number}** · {start}{', weekly' if night.weekly else ''} "
            f"in <#{night.channel}>{f' for <@&{night.role}>' if night.role else ''}",
            f"-# {moderator_wording.options(night.chosen)}" if night.chosen else None,
            warning,
        )


def _may_post(allowed: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_send


def _ping_warning(role: discord.Role | None, allowed: discord.Permissions) -> str | None:
    if role is None:
        return "⚠️ Its role has been deleted, so nobody will be pinged."
    if role.mentionable or allowed.mention_everyone:
        return None
    return f"⚠️ The bot cannot ping {role.mention}. In the role's settings, let anyone mention it."


async def _suggest_days(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    days = [d for d in (*wall_time.NEAR_DAYS, *wall_time.WEEKDAYS) if d.startswith(typed.lower())]
    return [app_commands.Choice(name=day.title(), value=day) for day in days]
