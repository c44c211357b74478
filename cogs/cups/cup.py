"""`/cup`, and the buttons of a cup."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.context import Context
from bot.cups import kind, requests
from bot.cups.timers import CupTimers
from bot.visitor import Visitor
from cogs.cups import private, wording
from cogs.cups.announcer import Announcer
from cogs.cups.painter import CupPainter
from cogs.kit import replies
from cogs.kit.audience import is_moderator
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.escaping import clip
from cogs.kit.options import TABLE_ORDER, command_with_options
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.kit.screen import MENU_SIZE, Screen
from cogs.kit.topics import Topic
from cogs.kit.visibility import can_see_cup
from cogs.kit.voice import tr, translate
from rules.cups.terms import WAIT, options_of
from rules.games import GAMES
from rules.games.options import Chosen
from rules.refusal import Refusal, Stale
from rules.text.messages import msg
from storage import players
from storage.contests.codec import Unreadable
from storage.cups import finding
from storage.cups.rows import StoredCup
from storage.players import Person
from storage.table import tables

_CupNumber = app_commands.Range[int, 1, 2**53 - 1]
_Request = Callable[[Context, Visitor, int], Awaitable[StoredCup]]

_WHICH = msg("The cup's number, if this channel has not exactly one.")
_WAIT = msg("The time to sit down to a match, such as 10m or 1 day.")
_STARTS = msg("When it starts by itself, such as 8pm. Otherwise you start it.")


class CupCommands(PubCog):
    topic = Topic(
        "cups",
        msg("Cups"),
        msg("A knockout that runs itself: the bot makes the draw and opens every match."),
        ("cup",),
        place=70,
    )

    async def cog_load(self) -> None:
        self._cups = CupPainter(self.bot)
        announcer = Announcer(self.bot, self._cups)
        timers = CupTimers(self.context.contests.of(kind.Cups), self._cups, announcer.find_thread)
        timers.register(self.bot.clock, self.bot.redraws)
        group = app_commands.Group(name="cup", description=msg("A knockout for 3 to 64 people."))
        opening = app_commands.Group(
            name="open", description=msg("Open a cup in this channel."), parent=group
        )
        for game in GAMES.values():
            opening.add_command(
                command_with_options(
                    game.name,
                    msg("A knockout at {game}.", game=game.title),
                    [option for option in options_of(game) if option is not WAIT],
                    partial(self._open, game=game.name),
                    order=TABLE_ORDER,
                    bare_choices=True,
                    wait=(str, _WAIT, None),
                    starts=(str, _STARTS, None),
                )
            )
        for name, words, callback in (
            ("show", msg("Bring a cup to the bottom of its channel."), self._show),
            ("cancel", msg("Call a cup off, and give every ante back."), self._cancel),
        ):
            command: app_commands.Command[Any, ..., None] = app_commands.Command(
                name=name, description=words, callback=callback
            )
            command.autocomplete("cup")(self._suggest)
            group.add_command(command)
        self.bot.tree.add_command(group)

    async def _open(
        self,
        interaction: Interaction,
        typed: Chosen,
        *,
        game: str,
        wait: str | None,
        starts: str | None,
    ) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        stored = await requests.open_here(
            self.context, visitor, game, typed, wait=wait, starts=starts, translate=translate
        )
        await self._cups.present(interaction, stored)

    @app_commands.describe(cup=app_commands.locale_str(_WHICH))
    async def _show(self, interaction: Interaction, cup: _CupNumber | None = None) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        stored = await self._seen(interaction, cup or await self._only_cup(interaction))
        if stored.cup.is_running and stored.channel == visitor.place.channel:
            await self._cups.present(interaction, stored)
        elif stored.cup.seeds:
            await replies.say(interaction, await self._bracket(visitor, stored, -1))
        else:
            person = await self._person(visitor)
            await replies.say(interaction, private.pointer(stored, person))

    @app_commands.describe(cup=app_commands.locale_str(_WHICH))
    async def _cancel(self, interaction: Interaction, cup: _CupNumber | None = None) -> None:
        cup = cup or await self._only_cup(interaction)
        with suppress(Unreadable):  # cancelling knows what to do with a damaged cup
            await self._seen(interaction, cup)
        stored = await requests.cancel(
            self.context, visitor_of(interaction), cup, moderator=is_moderator(interaction)
        )
        await replies.say(interaction, tr("{cup} is called off", cup=wording.title(stored.cup)))
        await self._cups.refresh(stored)

    @on_press("cup-join")
    async def _join(self, interaction: Interaction, cup: int) -> None:
        await self._press(interaction, cup, requests.join)

    @on_press("cup-start")
    async def _start(self, interaction: Interaction, cup: int) -> None:
        await self._press(interaction, cup, requests.start)

    @on_press("cup-leave")
    async def _leave(self, interaction: Interaction, cup: int) -> None:
        try:
            if interaction.message and interaction.message.flags.ephemeral:
                await self._leave_in_private(interaction, cup, may_forfeit=False)
            else:
                await self._press(interaction, cup, requests.leave)
        except Refusal as refusal:
            if refusal.code != "leaving-forfeits-cup":
                raise
            stored = await self._cups.load(visitor_of(interaction).server, cup)
            await replies.say(interaction, private.confirm_leaving(stored))

    @on_press("cup-forfeit")
    async def _forfeit(self, interaction: Interaction, cup: int) -> None:
        await self._leave_in_private(interaction, cup, may_forfeit=True)

    async def _leave_in_private(
        self, interaction: Interaction, cup: int, *, may_forfeit: bool
    ) -> None:
        visitor = visitor_of(interaction)
        stored = await requests.leave(self.context, visitor, cup, may_forfeit=may_forfeit)
        await replies.turn_to(interaction, tr("You have left the cup."))
        await self._cups.refresh(stored)

    @on_press("cup-mine")
    async def _my_match(self, interaction: Interaction, cup: int) -> None:
        visitor = visitor_of(interaction)
        stored, person = await self._cups.load(visitor.server, cup), await self._person(visitor)
        match, sitting = person and stored.cup.next_match(person.number), None
        if match and match.table:
            async with self.database.read() as tx:
                sitting = await tables.load(tx, visitor.server, match.table)
        player = person.number if person else None
        await replies.say(interaction, private.my_match(stored, player, sitting))

    @on_press("cup-bracket")
    async def _whole_bracket(self, interaction: Interaction, cup: int, page: int) -> None:
        visitor, stored = visitor_of(interaction), await self._seen(interaction, cup)
        await replies.say(interaction, await self._bracket(visitor, stored, page))

    @on_press("cup-past-pick")
    async def _past_cup_picked(self, interaction: Interaction) -> None:
        await self._whole_bracket(interaction, number(picked(interaction)), -1)

    @on_press("cup-part")
    async def _part_picked(self, interaction: Interaction, cup: int) -> None:
        visitor, stored = visitor_of(interaction), await self._seen(interaction, cup)
        page = number(picked(interaction))
        await replies.turn_to(interaction, await self._bracket(visitor, stored, page))

    async def _bracket(self, visitor: Visitor, stored: StoredCup, page: int) -> Screen:
        """A page below 0 is whichever matters most to the visitor."""
        if not stored.cup.seeds:
            raise UnknownPress
        self.bot.costly.spend(visitor.user_id)
        person = await self._person(visitor)
        if page < 0:
            page = private.page_for(stored, person.number if person else None)
        pictured = visitor.place.can_attach and not (person and person.text_board)
        return private.whole_bracket(stored, page, person, pictured=pictured)

    async def _press(self, interaction: Interaction, cup: int, request: _Request) -> None:
        """Act on a press, and answer with the cup. A stale press only redraws."""
        visitor = visitor_of(interaction)
        try:
            stored = await request(self.context, visitor, cup)
        except Stale:
            stored = await self._cups.load(visitor.server, cup)
        pressed = interaction.message
        if pressed and not pressed.flags.ephemeral and visitor.place.channel == stored.channel:
            await self._cups.answer(interaction, stored)
        else:
            await replies.acknowledge(interaction)
            await self._cups.refresh(stored)

    async def _person(self, visitor: Visitor) -> Person | None:
        async with self.database.read() as tx:
            return await players.find(tx, visitor.server, visitor.user_id)

    async def _seen(self, interaction: Interaction, cup: int) -> StoredCup:
        """One that they may not see is refused as if there were none."""
        visitor = visitor_of(interaction)
        stored, person = await self._cups.load(visitor.server, cup), await self._person(visitor)
        if not can_see_cup(interaction, person, stored.cup, stored.channel):
            raise kind.no_such_cup()
        return stored

    async def _open_in_sight(self, interaction: Interaction) -> list[finding.Found]:
        server = interaction.guild_id or 0
        async with self.database.read() as tx:
            cups = await finding.still_open(tx, server)
            person = await players.find(tx, server, interaction.user.id)
        return [
            found for found in cups if can_see_cup(interaction, person, found.cup, found.channel)
        ]

    async def _only_cup(self, interaction: Interaction) -> int:
        """The one open cup of this channel, or of a match's thread, or else of all in sight."""
        visitor, cups = visitor_of(interaction), await self._open_in_sight(interaction)
        if not cups:
            raise Refusal(msg("No cup is open. `/cup open` opens one."), code="no-open-cup")
        here = visitor.place.channel, visitor.place.parent
        near = [found for found in cups if found.channel in here] or cups
        if len(near) > 1:
            raise Refusal(
                msg("There is more than one cup, so say which with `cup`."), code="which-cup"
            )
        return near[0].cup.number

    async def _suggest(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        cups = await self._open_in_sight(interaction)
        titles = {found.cup.number: clip(wording.title(found.cup), 100) for found in cups}
        return [
            app_commands.Choice(name=title, value=cup)
            for cup, title in titles.items()
            if str(typed).casefold() in title.casefold()
        ][:MENU_SIZE]
