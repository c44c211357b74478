"""What a pool's commands and its buttons share."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from discord import Interaction

from bot.contests.admission import check_not_barred
from bot.pools import admission
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from bot.pools.timers import PoolTimers
from bot.pubbot import PubBot
from bot.reading.outcomes import read_outcomes
from bot.reading.times import read_moment
from cogs.kit import replies
from cogs.kit.amounts import bet_typed, wallet_of
from cogs.kit.audience import is_moderator, public_voice
from cogs.kit.base import visitor_of
from cogs.kit.mentions import spelt_out
from cogs.kit.moderator_base import ModeratorCog
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import speaking, tr, translate
from cogs.pools import answers, forms, view
from cogs.pools.forms import Draft
from cogs.pools.painter import PoolPainter
from cogs.pools.view import PoolView
from rules.pools import Event, Kind, Terms, actions, draw_up, entries, posting
from rules.refusal import Refusal
from storage import players, servers
from storage.database import Transaction
from storage.players import Person
from storage.pools.notices import ForgetHost, PoolNotice
from storage.servers import ServerSettings

_REMEMBERED = 1_000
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
        self._refused_drafts: OrderedDict[tuple[int | None, int], Draft] = OrderedDict()

    async def cog_load(self) -> None:
        pools = self.context.contests.of(Pools)
        PoolTimers(pools, self.pool_painter).register(self.bot.clock, self.bot.redraws)
        self.bot.outbox.register(PoolNotice, self.pool_painter.announce)
        self.bot.outbox.register(ForgetHost, pools.forget_host)

    async def offer_opening(self, interaction: Interaction) -> None:
        place, moderator = visitor_of(interaction).place, is_moderator(interaction)
        async with self.database.read() as tx:
            settings = await servers.settings(tx, place.server)
            await admission.check_opening(tx, settings, place, moderator=moderator)
        draft = self._refused_drafts.get((place.server, interaction.user.id), Draft())
        await replies.ask(interaction, forms.opening(draft))

    async def open_pool(
        self, interaction: Interaction, draft: Draft, event: Event | None = None
    ) -> None:
        visitor = visitor_of(interaction)
        async with self.database.read() as tx:
            settings = await servers.settings(tx, visitor.server)
            has = await wallet_of(tx, visitor, settings)
        typist = visitor.server, visitor.user_id
        self._refused_drafts.pop(typist, None)
        try:
            typed = [draft.question, *read_outcomes(draft.outcomes)]
            with speaking(public_voice(interaction)):
                question, *outcomes = await spelt_out(interaction, typed, settings.zone)
            terms = _terms(draft, question, outcomes, event, settings, has, self.bot.now())
        except Refusal as refusal:
            if event:
                raise
            self._refused_drafts[typist] = draft
            if len(self._refused_drafts) > _REMEMBERED:
                self._refused_drafts.popitem(last=False)
            again = button(tr("Correct it"), "pool-open")
            await replies.say(interaction, Screen(translate(refusal.message), *rows([again])))
            return
        stored = await self.requests.open(visitor, terms, moderator=is_moderator(interaction))
        await self.pool_painter.present(interaction, PoolView(stored, {}))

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
            return
        on = outcome or (player if player in pool.players else next(iter(pool.outcomes), 0))
        entries.check_may_enter(pool, player, on, self.bot.now())
        await replies.ask(interaction, forms.entering(shown, player, has, outcome))

    async def offer_settling(self, interaction: Interaction, asker: Asker) -> None:
        trial = actions.Settle(asker.unbarred(), 0, *powers(interaction))
        posting.check_may_settle(asker.view.pool, trial, self.bot.now())
        await replies.ask(interaction, forms.settling(asker.view))

    async def enter(
        self, interaction: Interaction, number: int, on: int | None, amount: int
    ) -> None:
        await self.act(interaction, number, actions.Enter, on, amount, interaction.id)

    async def settle(self, interaction: Interaction, number: int, answer: int) -> None:
        await self.act(interaction, number, actions.Settle, answer, *powers(interaction))

    async def close(
        self, interaction: Interaction, number: int, *, confirmed: bool = False
    ) -> None:
        moderator = is_moderator(interaction)
        await self.act(
            interaction, number, actions.Close, interaction.id, moderator, confirmed=confirmed
        )

    async def cancel(
        self, interaction: Interaction, number: int, *, confirmed: bool = False
    ) -> None:
        await self.act(
            interaction, number, actions.Cancel, *powers(interaction), confirmed=confirmed
        )

    async def act(
        self,
        interaction: Interaction,
        number: int,
        action: type[actions.Press],
        *rest: object,
        confirmed: bool = False,
    ) -> None:
        """`rest` is all that the action takes after its player."""
        make: Callable[..., actions.Press] = action
        pressed = await self.requests.press(
            visitor_of(interaction),
            number,
            lambda player: make(player, *rest),
        )
        shown = PoolView(pressed.stored, {})
        try:
            if pressed.stored.pool.terms.event or pressed.stored.pool.hearing.posted:
                async with self.database.read() as tx:
                    shown = await view.of(tx, pressed.stored)
            # An answer takes the place of the question that they have just confirmed.
            answer = replies.update if confirmed else replies.say
            await answer(interaction, answers.to(action, pressed, shown))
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
    person = await players.find(tx, visitor.server, visitor.user_id)
    has = await wallet_of(tx, visitor, shown.stored.settings)
    return Asker(shown, person.number if person else _STRANGER, has, person)


def _terms(
    draft: Draft,
    question: str,
    outcomes: list[str],
    event: Event | None,
    settings: ServerSettings,
    has: int,
    now: float,
) -> Terms:
    entry = bet_typed(draft.entry, has, settings) if draft.entry.strip() else 0
    if draft.kind in list(Kind):
        kind = Kind(draft.kind)
    elif entry:
        kind = Kind.SWEEPSTAKE if outcomes or event else Kind.CLOSEST
    else:
        kind = Kind.PICK
    closes = draft.closes.strip()
    return draw_up(
        kind,
        now=now,
        question=question,
        outcomes=outcomes,
        entry=entry,
        closes_at=read_moment(closes, settings.zone, now, translate) if closes else None,
        event=event,
    )
