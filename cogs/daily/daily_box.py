"""`/play daily` and its buttons.

Dice must never be drawn on a public message, whatever a press claims to be, so a press is answered
with `replies.turn_to`.
"""

from functools import partial

from discord import Interaction, app_commands

from bot.contests import admission
from bot.daily import playing
from bot.daily.playing import OwnAttempt
from cogs.daily import screens
from cogs.kit import replies, text
from cogs.kit.audience import public_voice
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.kit.screen import MENU_SIZE, Screen
from cogs.kit.stats_section import StatsSection
from cogs.kit.voice import speaking, tr
from cogs.table.base import play_group
from cogs.table.screens.game import decode_press
from cogs.table.tutor import Tutor
from rules.text.messages import Number, msg
from storage import players, servers
from storage.daily import attempts
from storage.daily.days import TO_CLOSE
from storage.database import Transaction
from storage.players import Person

_DAYS_A_PAGE = 10


class DailyBox(PubCog, StatsSection):
    place_in_stats = 10

    async def cog_load(self) -> None:
        @app_commands.command(
            description=msg("The daily box: three turns, with the same dice for everybody.")
        )
        async def daily(interaction: Interaction) -> None:
            await self.play_today(interaction)

        play_group(self.bot).add_command(daily)
        self.bot.clock.register(TO_CLOSE, partial(playing.close_box, self.context))

    @on_press("daily-box")
    async def play_today(self, interaction: Interaction) -> None:
        own = await playing.start(self.context, visitor_of(interaction))
        await replies.say(interaction, await self._screen(own))

    @on_press("daily-move")
    async def _move(self, interaction: Interaction, attempt: int, seen: int, press: str) -> None:
        visitor, moves = visitor_of(interaction), decode_press(press)
        own = await playing.move(self.context, self.bot.workers, visitor, attempt, seen, moves)
        await replies.turn_to(interaction, await self._screen(own))

    @on_press("daily-share")
    async def _share(self, interaction: Interaction, attempt: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        own = await playing.look(self.context, visitor, attempt)
        admission.check_not_barred(own.person)
        admission.check_place(own.settings, visitor.place)
        if own.attempt.verdict is None:
            raise UnknownPress
        with speaking(public_voice(interaction)):
            screen = screens.shared(own, own.attempt.verdict)
        async with playing.sharing(self.context, visitor, attempt):
            await replies.say(interaction, screen, private=False)

    @on_press("daily-past")
    async def _list_past(self, interaction: Interaction, skip: int) -> None:
        visitor, skip, days = visitor_of(interaction), max(skip, 0), []
        async with self.database.read() as tx:
            if me := await players.find(tx, visitor.server, visitor.user_id):
                days = await attempts.past_days(
                    tx, visitor.server, me.number, skip, _DAYS_A_PAGE + 1
                )
        newer = max(skip - _DAYS_A_PAGE, 0) if skip else None
        older = skip + _DAYS_A_PAGE if days[_DAYS_A_PAGE:] else None
        await replies.turn_to(interaction, screens.past_days(days[:_DAYS_A_PAGE], newer, older))

    @on_press("daily-day")
    async def _day_picked(self, interaction: Interaction) -> None:
        attempt = number(picked(interaction))
        own = await playing.look(self.context, visitor_of(interaction), attempt)
        await replies.turn_to(interaction, await self._screen(own))

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        if not (longest := await attempts.longest_streak(tx, server, person.number)):
            return None
        zone = (await servers.settings(tx, server)).zone
        streak = await attempts.live_streak(tx, server, person.number, zone, self.bot.now())
        figures = {"streak": Number(streak), "best": Number(longest)}
        return text.lines(
            f"**{tr('Daily box')}**", tr("Days in a row **{streak}** · best **{best}**", **figures)
        )

    async def _screen(self, own: OwnAttempt) -> Screen:
        if own.attempt.total is None:
            return screens.board(own, self.bot.shared(Tutor))
        if not own.closed:
            return screens.result(own)
        server = own.played.server
        async with self.database.read() as tx:
            best = await attempts.best_of(tx, server, own.attempt.box, MENU_SIZE)
            people = await players.numbered(tx, server, [entrant.player for entrant in best])
        return screens.result(own, screens.others_menu(best, people))
