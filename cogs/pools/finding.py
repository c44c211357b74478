"""The ways to a pool from elsewhere: the pages of `/pool list` and `/history`, and `/bet`."""

from discord import Interaction

from bot.pools import admission
from cogs.kit import replies, text
from cogs.kit.audience import is_moderator
from cogs.kit.base import visitor_of
from cogs.kit.looking_up import RecordsCog
from cogs.kit.other_wagers import OffersWagers
from cogs.kit.presses import number, on_press, picked
from cogs.kit.screen import Row, button, rows
from cogs.kit.voice import tr, tr_n
from cogs.pools import listing, past, screen
from rules.pools import Phase
from rules.refusal import Refusal
from storage import players, servers
from storage.database import Transaction
from storage.pools import rows as pool_rows
from storage.pools.rows import Listing
from storage.servers import ServerSettings

_MOST_POINTED_TO, _LONGEST_QUESTION = 3, 80


class PoolFinder(RecordsCog, OffersWagers):
    @on_press("pool-page")
    async def list_turned(self, interaction: Interaction, skip: int) -> None:
        async with self.reading(visitor_of(interaction)) as tx:
            page = await listing.screen(tx, interaction, skip)
        await replies.turn_to(interaction, page)

    @on_press("pool-past")
    async def past_turned(self, interaction: Interaction, whose: int, skip: int) -> None:
        async with self.reading(visitor_of(interaction)) as tx:
            page = await past.screen(tx, interaction, whose, max(0, skip))
        await replies.turn_to(interaction, page)

    @on_press("pool-past-pick")
    async def past_picked(self, interaction: Interaction) -> None:
        self.bot.costly.spend(interaction.user.id)
        async with self.reading(visitor_of(interaction)) as tx:
            shown = await past.in_sight(tx, interaction, number(picked(interaction)))
        await replies.say(interaction, screen.public_screen(shown))

    async def other_wagers(self, interaction: Interaction) -> list[str | Row]:
        visitor = visitor_of(interaction)
        async with self.database.read() as tx:
            settings = await servers.settings(tx, visitor.server)
            person = await players.find(tx, visitor.server, visitor.user_id)
            if not settings.wagers or settings.pools == "off" or (person and person.barred):
                return []
            running = await pool_rows.live(tx, visitor.server)
            may_open = await _may_open(tx, interaction, settings)
        here = [each for each in running if each.pool and each.channel == visitor.place.channel]
        offer: list[str | Row] = [_pointer(visitor.server, here)] if here else []
        if may_open:
            offer.append(tr("You can open a pool here, on any question."))
            offer += rows([button(tr("Open a pool"), "pool-open")])
        return offer


async def _may_open(tx: Transaction, interaction: Interaction, settings: ServerSettings) -> bool:
    place = visitor_of(interaction).place
    try:
        await admission.check_opening(tx, settings, place, moderator=is_moderator(interaction))
    except Refusal:
        return False
    return place.can_view


def _pointer(server: int, here: list[Listing]) -> str:
    """Those that take entries come first."""
    here = sorted(here, key=lambda each: not (each.pool and each.pool.phase is Phase.OPEN))
    news = tr_n("This channel has {count} pool.", "This channel has {count} pools.", len(here))
    named = (listing.row(server, each, _LONGEST_QUESTION) for each in here[:_MOST_POINTED_TO])
    rest = tr("`/pool list` shows the rest.") if here[_MOST_POINTED_TO:] else None
    return text.lines(news, *named, rest)
