"""What a pool's commands and its buttons share."""

from collections.abc import Callable
from typing import NamedTuple

from discord import Interaction

from bot.contests.admission import check_affordable, check_not_barred
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from bot.pools.timers import PoolTimers
from bot.pubbot import PubBot
from cogs.kit import replies
from cogs.kit.audience import is_moderator
from cogs.kit.base import visitor_of
from cogs.kit.moderator_base import ModeratorCog
from cogs.pools import answers, forms, slips, view
from cogs.pools.painter import PoolPainter
from cogs.pools.view import PoolView
from rules.pools import Kind, Pool, actions, apply, entries, posting
from storage import players
from storage.database import Transaction
from storage.players import Person
from storage.pools.counting import CountPool
from storage.pools.notices import ForgetHost, PoolNotice

_STRANGER = 0
"""The rules treat this number as they do anybody who has never entered."""


class Asker(NamedTuple):
    view: PoolView
    player: int
    wallet: int
    person: Person | None

    def unbarred(self) -> int:
        """Their number, for trying what a barred person may not do."""
        if self.person:
            check_not_barred(self.person)
        return self.player


class PoolsCog(ModeratorCog):
    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self.requests, self.pool_painter = PoolRequests(bot.context), PoolPainter(bot)

    async def cog_load(self) -> None:
        pools = self.context.contests.of(Pools)
        PoolTimers(pools, self.pool_painter).register(self.bot.clock, self.bot.redraws)
        self.bot.outbox.register(PoolNotice, self.pool_painter.announce)
        self.bot.outbox.register(ForgetHost, pools.forget_host)
        self.bot.outbox.register(CountPool, pools.count)

    async def asker(self, interaction: Interaction, number: int) -> Asker:
        async with self.database.read() as tx:
            return await asker_in(tx, interaction, number)

    async def offer_entry(
        self, interaction: Interaction, asker: Asker, outcome: int | None
    ) -> None:
        """Ask for whatever the entry still needs, unless it would only be refused."""
        shown, player, has, _ = asker
        pool = shown.pool
        if pool.terms.kind is Kind.SWEEPSTAKE:
            await self.enter(interaction, shown.number, None, 0)
        elif pool.terms.kind is Kind.CARD:
            await self._offer_picks(interaction, asker)
        else:
            on = outcome or (player if player in pool.players else next(iter(pool.outcomes), 0))
            entries.check_may_enter(pool, player, on, self.bot.now())
            await replies.ask(interaction, forms.entering(shown, player, has, outcome))

    async def _offer_picks(self, interaction: Interaction, asker: Asker) -> None:
        """Whoever cannot pay hears so before their first pick, and not after their last."""
        shown, player, _, person = asker
        pool = shown.pool
        entries.check_may_enter(pool, asker.unbarred(), None, self.bot.now())
        if person and player not in pool.stakes:
            settings, entry = shown.stored.settings, pool.terms.entry
            async with self.database.read() as tx:
                await check_affordable(self.context, tx, shown.server, settings, person, entry)
        await replies.say(interaction, slips.picking(slips.of_picks(pool, player).at_next_blank()))

    async def offer_settling(self, interaction: Interaction, asker: Asker) -> None:
        pool, trial = asker.view.pool, actions.Settle(asker.unbarred(), 0, *powers(interaction))
        posting.check_may_settle(pool, trial, self.bot.now())
        if pool.terms.kind is Kind.CARD:
            await replies.say(interaction, slips.filling_in(slips.of_results(pool).at_next_blank()))
        else:
            await replies.ask(interaction, forms.settling(asker.view))

    def try_out(self, asker: Asker, action: actions.Press) -> Pool:
        """So that nobody is asked to confirm, or to fill in, what would be refused."""
        return apply(asker.view.pool, action, asker.view.stored.dice, self.bot.now()).pool

    async def enter(
        self, interaction: Interaction, number: int, on: int | None, amount: int
    ) -> None:
        await self.act(interaction, number, actions.Enter, on, amount, interaction.id)

    async def settle(self, interaction: Interaction, number: int, first: int, *rest: int) -> None:
        await self.act(
            interaction, number, actions.Settle, first, *powers(interaction), False, rest
        )

    async def close(self, interaction: Interaction, number: int, *, in_place: bool = False) -> None:
        moderator = is_moderator(interaction)
        await self.act(
            interaction, number, actions.Close, interaction.id, moderator, in_place=in_place
        )

    async def cancel(
        self, interaction: Interaction, number: int, *, in_place: bool = False
    ) -> None:
        await self.act(interaction, number, actions.Cancel, *powers(interaction), in_place=in_place)

    async def act(
        self,
        interaction: Interaction,
        number: int,
        action: type[actions.Press],
        *rest: object,
        in_place: bool = False,
        fixture: int = -1,
    ) -> None:
        """`rest` is all that the action takes after its player.

        With `in_place`, the answer replaces the question or the slip that was pressed. A card's
        slip then goes on from `fixture`.
        """
        make: Callable[..., actions.Press] = action
        pressed = await self.requests.press(
            visitor_of(interaction),
            number,
            lambda player: make(player, *rest),
        )
        shown = PoolView(pressed.stored, {})
        try:
            if shown.pool.terms.event or shown.pool.hearing.posted:
                async with self.database.read() as tx:
                    shown = await view.of(tx, pressed.stored)
            answer = replies.update if in_place else replies.say
            await answer(interaction, answers.to(action, pressed, shown, fixture))
        finally:
            await self.pool_painter.refresh(shown)
            if pressed.logged:
                await self.copy_to_log(pressed.logged, interaction)


def powers(interaction: Interaction) -> tuple[bool, bool]:
    """Whether they are a moderator, and whether they own the server."""
    guild = interaction.guild
    return is_moderator(interaction), guild is not None and guild.owner_id == interaction.user.id


async def asker_in(tx: Transaction, interaction: Interaction, number: int) -> Asker:
    visitor = visitor_of(interaction)
    shown = await view.load(tx, visitor.server, number)
    person, has, *_ = await players.arrival(tx, visitor.server, visitor.user_id)
    return Asker(shown, person.number if person else _STRANGER, has, person)
