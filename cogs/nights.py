"""`/night`: Shut the Box for the whole server at once, now or on a schedule."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import Interaction, app_commands

from bot.action_log import Done
from bot.client.undelivered import CannotShow
from bot.contests import admission
from bot.due.clock import NotYet
from bot.nights import schedule
from bot.reading.time_words import NEAR_DAYS, WEEKDAYS
from bot.reading.times import instant, read_day_and_time
from bot.reading.vocabulary import folded
from bot.reading.zones import zone_name
from bot.table.landlord import house_terms
from bot.visitor import Place
from cogs.kit import moderator_wording, replies, text
from cogs.kit.audience import server_voice
from cogs.kit.base import visitor_of
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.messenger import Notice
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.options import TABLE_ORDER, command_with_options
from cogs.kit.posting import may_post, permissions_in, place_to_post
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import FELT, Row, Screen, button, rows
from cogs.kit.threads import can_make_thread, make_thread
from cogs.kit.topics import Topic
from cogs.kit.visibility import can_see
from cogs.kit.voice import speaking, tr, tr_in, translate
from cogs.table.base import TableCog
from cogs.table.play import Play
from rules.games import GAMES
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.table import Phase
from rules.table.terms import PUB_GAME, options_of
from rules.text.messages import Channel, Code, Duration, Link, Moment, Role, msg
from rules.text.typed import plain
from storage import nights, players, servers
from storage.due.outbox import Waiting
from storage.nights import Night
from storage.table import tables

OPTIONS = options_of(GAMES[PUB_GAME], night=True)

_IN_A_BUTTON = "%Y%m%d%H%M"


class Nights(ModeratorCog, TableCog, OnTheChecklist):
    place_in_checklist = 50
    topic = Topic(
        "nights",
        msg("Pub nights"),
        msg("A crowd plays at once, each on a private board."),
        ("night start", "night list"),
        place=60,
    )

    async def cog_load(self) -> None:
        start = command_with_options(
            "start",
            msg(
                "Open {game} for up to 50 players, who all play at once.",
                game=GAMES[PUB_GAME].title,
            ),
            OPTIONS,
            self.start,
            order=TABLE_ORDER,
        )
        book = command_with_options(
            "schedule",
            msg("For moderators: schedule a night in this channel."),
            OPTIONS,
            self.book,
            order=TABLE_ORDER,
            day=(str, msg("A weekday, today, tomorrow, or a date such as 2027-03-14."), ...),
            time=(str, msg("In this server's time zone, such as 20:00 or 8:30pm."), ...),
            weekly=(bool, msg("Whether it comes round every week."), False),
            role=(discord.Role, msg("Who is pinged when the lobby opens."), None),
        )
        book.autocomplete("day")(_suggest_days)
        group = app_commands.Group(
            name="night", description=msg("Pub night: everyone plays at once.")
        )
        group.add_command(start)
        group.add_command(book)
        group.command(name="list", description=msg("The nights that are scheduled."))(self.show)
        group.command(description=msg("For moderators: take a night off the schedule."))(
            self.cancel
        )
        self.bot.tree.add_command(group)
        self.bot.clock.register(nights.DUE, self._attend)
        self.bot.outbox.register(schedule.NightOpened, self._post_lobby)
        self.bot.outbox.register(schedule.NightHeldUp, self._say_held_up)

    async def start(self, interaction: Interaction, typed: Chosen) -> None:
        await self.bot.cog(Play).open_table(interaction, typed, game=PUB_GAME, night=True)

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
        is_allowed = may_post(interaction.app_permissions, interaction.channel)
        if not (is_allowed and await self.context.can_reach(moderator.place)):
            raise Refusal(
                msg("The bot could not post the lobby here. `/admin check` says what it lacks."),
                code="night-cannot-be-posted",
            )
        if role:
            _check_role(role, interaction.permissions)
        booking = schedule.Booking(day, time, weekly, role.id if role else None, translate)
        done = await schedule.book(self.context, moderator, booking, typed)
        when = tr(
            "The time is by {zone}, and is shown in your own zone. "
            "The lobby opens up to {ahead} before.",
            zone=Code(zone_name(done.settings.time_zone)),
            ahead=Duration(schedule.OPENS_AHEAD),
        )
        await self.confirm(
            interaction,
            done,
            _ping_warning(role, interaction.app_permissions) if role else None,
            f"-# {when}",
            *_offer_of_the_evening(booking, done),
        )

    @on_press("night-move")
    async def move_pressed(self, interaction: Interaction, night: int, start: str) -> None:
        moderator = moderator_of(interaction)
        try:
            wall_clock = datetime.strptime(start, _IN_A_BUTTON)
        except ValueError:
            raise UnknownPress from None
        done = await schedule.move(self.context, moderator, night, wall_clock)
        await self.confirm(interaction, done, in_place=True)

    async def show(self, interaction: Interaction) -> None:
        server = visitor_of(interaction).server
        async with self.database.read() as tx:
            lobbies = await nights.open_lobbies(tx, server)
            found = await nights.to_come(tx, server)
            zone = (await servers.settings(tx, server)).zone
            me = await players.find(tx, server, interaction.user.id)
            mine = await tables.stakes_of(tx, server, me.number) if me else {}
        entries = [
            tr("**Open now** · {link}", link=Link(server, channel, message))
            for table, channel, message in lobbies
            if table in mine or can_see(interaction, channel)
        ]
        entries += [self._entry(n, zone) for n in found.values() if can_see(interaction, n.channel)]
        if not entries:
            raise Refusal(
                msg("No night is scheduled. `/night start` opens one now."), code="no-nights"
            )
        for page in text.pages(entries):
            await replies.say(interaction, Screen(page, accent=FELT))

    @app_commands.describe(night=msg("Its number in /night list."))
    async def cancel(self, interaction: Interaction, night: int) -> None:
        done = await schedule.cancel(self.context, moderator_of(interaction), night)
        await self.confirm(interaction, done)

    async def checklist_line(self, server: int) -> Line:
        purpose = tr("Choose `weekly` to give everybody a regular time to play together.")
        line = Line(tr("A weekly night"), "night schedule", purpose)
        async with self.database.read() as tx:
            weekly = [
                night for night in (await nights.to_come(tx, server)).values() if night.weekly
            ]
            settings = await servers.settings(tx, server)
        for night in weekly:
            if not (place := await line.needs_channel(self.bot, server, night.channel)):
                continue
            try:
                async with self.database.read() as tx:
                    terms = await house_terms(tx, server, PUB_GAME, night.chosen, night=True)
                admission.check_place(settings, place)
                admission.check_ante(settings, terms.ante)
            except Refusal as refusal:
                line.troubles.append(translate(refusal.message))
            else:
                start = Moment(instant(night.wall_time, settings.zone), "F")
                line.set_to.append(
                    tr(
                        "The next is on {day}, in {channel}.",
                        day=start,
                        channel=Channel(night.channel),
                    )
                )
        return line

    async def _attend(self, server: int, number: int) -> None:
        if not self.bot.is_ready():
            raise NotYet  # Until then, every channel would look hidden.
        async with self.database.read() as tx:
            night = (await nights.to_come(tx, server)).get(number)
        if night and night.due_at is not None and night.due_at <= self.bot.now():
            await schedule.attend(self.context, night, self._find, self._make_thread)

    async def _post_lobby(self, opened: schedule.NightOpened, waiting: Waiting) -> None:
        sitting = await self.landlord.look(waiting.server, opened.table)
        if sitting.table.phase is Phase.LOBBY:
            await self.painter.announce(sitting, opened.role, waiting.nonce)

    async def _say_held_up(self, held_up: schedule.NightHeldUp, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            settings = await servers.settings(tx, waiting.server)
        with speaking(server_voice(settings)):
            words = tr(
                "The pub night at {time} is waiting for this channel's table to finish, because "
                "the bot could not make a thread for it.",
                time=Moment(held_up.starts_at, "t"),
            )
        notice = Notice(words)
        await self.messenger.send(waiting.server, held_up.channel, notice, nonce=waiting.nonce)

    async def _make_thread(self, night: Night) -> Place:
        channel = self.bot.get_channel(night.channel)
        allowed = permissions_in(self.bot, channel)
        if not (isinstance(channel, discord.TextChannel) and can_make_thread(channel, allowed)):
            raise CannotShow
        async with self.database.read() as tx:
            settings = await servers.settings(tx, night.server)
        try:
            with speaking(server_voice(settings)):
                thread = await make_thread(channel, tr("Pub night"))
        except Refusal as refusal:
            raise CannotShow(str(refusal)) from None
        return Place(night.server, thread.id, channel.id, allowed.attach_files)

    async def _find(self, night: Night) -> Place:
        return await place_to_post(self.bot, night.server, night.channel)

    def _entry(self, night: Night, zone: ZoneInfo) -> str:
        start = text.when(instant(night.wall_time, zone), "F")
        channel = self.bot.get_channel(night.channel)
        guild = self.bot.get_guild(night.server)
        warning = None
        if night.role and guild and channel:
            warning = _ping_warning(guild.get_role(night.role), permissions_in(self.bot, channel))
        parts = [
            tr("**Night {night}**", night=night.number),
            start,
            tr_in("a scheduled night", "weekly") if night.weekly else None,
            Channel(night.channel),
            Role(night.role) if night.role else None,
        ]
        return text.lines(
            " · ".join(filter(None, parts)),
            f"-# {moderator_wording.options(night.chosen)}" if night.chosen else None,
            warning,
        )


def _check_role(role: discord.Role, moderators: discord.Permissions) -> None:
    if role.is_default():
        raise Refusal(
            msg("A night cannot ping everyone. Choose a role that people can opt into."),
            code="night-pings-everyone",
        )
    if not role.mentionable and not moderators.mention_everyone:
        raise Refusal(
            msg(
                "You may not ping {role} yourself, so the bot will not for you.", role=Role(role.id)
            ),
            code="role-not-yours-to-ping",
        )


def _offer_of_the_evening(booking: schedule.Booking, done: Done) -> list[Row | str]:
    """For a time such as `8:30`, which was taken as the morning."""
    zone, now, details = done.settings.zone, done.action.at, done.action.details
    read = read_day_and_time(booking.day, booking.time, zone, now, translate)
    if not read.or_evening or instant(read.at, zone) != details["starts_at"]:
        return []
    evening = read_day_and_time(booking.day, f"{read.at:%I:%M}pm", zone, now, translate).at
    label = tr("Make it {time}", time=f"{evening:%H:%M}")
    return [
        tr("That is **{time} in the morning**. Did you mean the evening?", time=f"{read.at:%H:%M}"),
        *rows([button(label, "night-move", details["night"], f"{evening:{_IN_A_BUTTON}}")]),
    ]


def _ping_warning(role: discord.Role | None, allowed: discord.Permissions) -> str | None:
    if role is None:
        return tr("⚠️ Its role has been deleted, so nobody will be pinged.")
    if role.mentionable or allowed.mention_everyone:
        return None
    return tr(
        "⚠️ The bot cannot ping {role}. In the role's settings, let anyone mention it.",
        role=Role(role.id),
    )


async def _suggest_days(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Each is offered by the first of its names."""
    days = (plain(translate(names)).split(",")[0] for names in (*NEAR_DAYS.values(), *WEEKDAYS))
    return [
        app_commands.Choice(name=day.capitalize(), value=day)
        for day in days
        if folded(day).startswith(folded(typed))
    ]
