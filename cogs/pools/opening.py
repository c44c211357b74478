"""Opening a pool: its form, and the reading of what was typed."""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace

from discord import Interaction

from bot.contests.admission import check_bet
from bot.pools import admission
from bot.pubbot import PubBot
from bot.reading.fixtures import read_fixtures
from bot.reading.outcomes import read_outcomes
from bot.reading.times import read_moment
from cogs.kit import replies
from cogs.kit.amounts import bet_typed
from cogs.kit.audience import is_moderator, public_voice
from cogs.kit.base import visitor_of
from cogs.kit.escaping import clip
from cogs.kit.mentions import spelt_out
from cogs.kit.presses import filled_in, on_press
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import speaking, tr, translate
from cogs.pools import forms
from cogs.pools.base import PoolsCog
from cogs.pools.forms import Draft
from cogs.pools.view import PoolView
from rules.pools import Event, Kind, Terms, actions, draw_up
from rules.pools.terms import LONGEST_QUESTION, PRIZES
from rules.refusal import Refusal
from storage import players, servers
from storage.servers import ServerSettings

_REMEMBERED = 1_000


class Opening(PoolsCog):
    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self._drafts: OrderedDict[tuple[int | None, int], Draft] = OrderedDict()
        """Each is kept until its pool opens, so that no refusal loses what was typed."""

    @on_press("pool-open")
    async def offer_opening(self, interaction: Interaction) -> None:
        typist = interaction.guild_id, interaction.user.id
        await self.offer_form(interaction, self._drafts.get(typist, Draft()))

    @on_press("pool-again")
    async def again_pressed(self, interaction: Interaction, pool: int) -> None:
        stored = (await self.asker(interaction, pool)).view.stored
        terms, settings = stored.pool.terms, stored.settings
        closes, decided = (self._if_ahead(typed, settings) for typed in terms.times_typed)
        (prizes,) = (name for name, percents in PRIZES.items() if percents == terms.prizes)
        # A card's fixtures have been played.
        outcomes = "" if terms.kind is Kind.CARD else "\n".join(terms.outcomes)
        kind, entry = forms.kind_with(terms.kind, prizes), str(terms.entry or "")
        draft = Draft(terms.question, outcomes, kind, entry, closes, decided)
        await self.offer_form(interaction, draft)

    @on_press("pool-opened")
    async def opening_filled_in(self, interaction: Interaction) -> None:
        await self.open_pool(interaction, _typed(interaction, decided=""))

    @on_press("pool-opened-as")
    async def opening_of_a_kind_filled_in(self, interaction: Interaction, kind: str) -> None:
        await self.open_pool(interaction, _typed(interaction, kind=kind))

    @on_press("pool-expect")
    async def result_date_pressed(self, interaction: Interaction, pool: int) -> None:
        asker = await self.asker(interaction, pool)
        self.try_out(asker, actions.Expect(asker.unbarred(), None))
        await replies.ask(interaction, forms.expecting(asker.view))

    @on_press("pool-expected")
    async def result_date_filled_in(self, interaction: Interaction, pool: int) -> None:
        settings = (await self.asker(interaction, pool)).view.stored.settings
        decided_at = self._moment(filled_in(interaction, "decided"), settings)
        await self.act(interaction, pool, actions.Expect, decided_at)

    async def offer_form(self, interaction: Interaction, draft: Draft) -> None:
        place, moderator = visitor_of(interaction).place, is_moderator(interaction)
        async with self.database.read() as tx:
            settings = await servers.settings(tx, place.server)
            await admission.check_opening(tx, settings, place, moderator=moderator)
        await replies.ask(interaction, forms.opening(draft))

    async def open_pool(
        self, interaction: Interaction, draft: Draft, event: Event | None = None
    ) -> None:
        visitor = visitor_of(interaction)
        typist = visitor.server, visitor.user_id
        if not event:
            self._drafts[typist] = draft
            self._drafts.move_to_end(typist)
            if len(self._drafts) > _REMEMBERED:
                self._drafts.popitem(last=False)
        try:
            terms = await self._terms(interaction, draft, event)
        except Refusal as refusal:
            if event:
                raise
            again = button(tr("Correct it"), "pool-open")
            await replies.say(interaction, Screen(translate(refusal.message), *rows([again])))
            return
        stored = await self.requests.open(visitor, terms, moderator=is_moderator(interaction))
        self._drafts.pop(typist, None)
        await self.pool_painter.present(interaction, PoolView(stored, {}))

    async def _terms(self, interaction: Interaction, draft: Draft, event: Event | None) -> Terms:
        visitor, now = visitor_of(interaction), self.bot.now()
        async with self.database.read() as tx:
            settings = await servers.settings(tx, visitor.server)
            has = (await players.arrival(tx, visitor.server, visitor.user_id)).balance
        kind, prizes = draft.kind_and_prizes(on_an_event=event is not None)
        if kind is Kind.CARD:
            heading, outcomes = read_fixtures(draft.outcomes, translate)
        else:
            heading, outcomes = "", read_outcomes(draft.outcomes)
        with speaking(public_voice(interaction)):
            typed = [draft.question, heading, *outcomes]
            question, heading, *outcomes = await spelt_out(interaction, typed, settings.zone)
        entry = 0 if draft.is_free else bet_typed(draft.entry, has, settings)
        terms = draw_up(
            kind,
            now=now,
            question=question,
            outcomes=outcomes,
            entry=entry,
            closes_at=self._moment(draft.closes, settings),
            event=event,
            prizes=PRIZES[prizes],
            decided_at=self._moment(draft.decided, settings),
        )
        check_bet(settings, entry)
        closes, decided = draft.closes.strip(), draft.decided.strip()
        return replace(
            terms, heading=clip(heading, LONGEST_QUESTION), times_typed=(closes, decided)
        )

    def _moment(self, typed: str, settings: ServerSettings) -> float | None:
        typed = typed.strip()
        return read_moment(typed, settings.zone, self.bot.now(), translate) if typed else None

    def _if_ahead(self, typed: str, settings: ServerSettings) -> str:
        """A day of the week will do again, but a date that has passed will not."""
        with suppress(Refusal):
            if (self._moment(typed, settings) or 0) > self.bot.now():
                return typed
        return ""


def _typed(interaction: Interaction, **without_a_field: str) -> Draft:
    asked = (name for name in Draft._fields if name not in without_a_field)
    return Draft(**{name: filled_in(interaction, name) for name in asked}, **without_a_field)
