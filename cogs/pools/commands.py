"""`/pool`. A command that lacks something opens the form that its button does."""

from typing import Literal

from discord import Interaction, app_commands

from bot.reading.fixtures import read_signs
from bot.reading.outcomes import read_outcomes
from cogs.kit import replies
from cogs.kit.audience import is_moderator
from cogs.kit.base import visitor_of
from cogs.kit.open_games import ListsOpenGames, OpenGame
from cogs.kit.topics import Topic
from cogs.pools import choosing, listing, past, screen
from cogs.pools.base import asker_in, powers
from cogs.pools.buttons import PoolButtons
from cogs.pools.card_buttons import CardButtons
from cogs.pools.forms import WHEN_DECIDED, Draft, kind_with
from cogs.pools.opening import Opening
from rules.pools import Kind, Pool, actions
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import players
from storage.database import Transaction
from storage.pools.rows import Listing

_WHICH = msg("Which pool. Leave it out if this channel has only one.")
_pools = app_commands.autocomplete(pool=choosing.suggest_pools)
_outcomes = app_commands.autocomplete(outcome=choosing.suggest_outcomes)


class PoolCommands(Opening, PoolButtons, CardButtons, ListsOpenGames):
    topic = Topic(
        "pools",
        msg("Pools"),
        msg("A wager for the whole pub, on any question, a pub night or a cup."),
        ("pool",),
        place=40,
    )

    place_in_games = 20

    group = app_commands.Group(name="pool", description=msg("Wagers for the whole pub."))

    @group.command(
        name="open", description=msg("Open a pool on a question, a night or a cup. Alone, it asks.")
    )
    @app_commands.describe(
        question=msg("What the pool is about."),
        outcomes=msg("What could happen, with commas: Home, Draw, Away. For a card, its fixtures."),
        kind=msg(
            "pick: back an outcome. sweepstake: be dealt one. closest: guess. card: fixtures."
        ),
        entry=msg("What everyone pays to enter, unless it is a pick. A card can be free."),
        closes=msg("Such as 10m, 2 hours or saturday 3pm. It is 24 hours unless you say."),
        on=msg("A pub night or a cup that has not started. Its players are the outcomes."),
        prizes=msg("How a sweepstake's pot is shared among the first places, in per cent."),
        decided=WHEN_DECIDED,
    )
    @app_commands.autocomplete(on=choosing.suggest_events)
    async def open_command(
        self,
        interaction: Interaction,
        question: str = "",
        outcomes: str = "",
        kind: Literal["pick", "sweepstake", "closest", "card"] | None = None,
        entry: int | None = None,
        closes: str = "",
        on: str = "",
        prizes: Literal["winner", "70/30", "50/30/20"] = "winner",
        decided: str = "",
    ) -> None:
        entered, kind_typed = "" if entry is None else str(entry), kind_with(kind or "", prizes)
        draft = Draft(question, outcomes, kind_typed, entered, closes, decided)
        if on:
            async with self.database.read() as tx:
                event = await choosing.event_called(tx, interaction, on)
            await self.open_pool(interaction, draft, event)
        elif outcomes or (question and kind != "card"):
            await self.open_pool(interaction, draft)
        elif any(draft):
            await self.offer_form(interaction, draft)
        else:
            await self.offer_opening(interaction)

    @group.command(name="enter", description=msg("Enter a pool, add to your entry, or move it."))
    @app_commands.describe(
        pool=_WHICH,
        outcome=msg("What you back, by its name or its number. On a card, your picks: 1 X 2."),
        amount=msg("How many tokens to put on, or to add."),
        guess=msg("Your number, in a pool for the closest guess."),
    )
    @_pools
    @_outcomes
    async def enter_command(
        self,
        interaction: Interaction,
        pool: int | None = None,
        outcome: str | None = None,
        amount: int | None = None,
        guess: int | None = None,
    ) -> None:
        async with self.database.read() as tx:
            number, _, _, found = await choosing.which(tx, interaction, pool)
            if amount is None or found is None or (found.terms.kind is Kind.CARD and not outcome):
                asker = await asker_in(tx, interaction, number)
                found, people = asker.view.pool, asker.view.people
            else:  # no form can be needed, so a crowd's entries are not loaded
                asker = None
                people = await players.numbered(tx, interaction.guild_id or 0, found.players)
        _check_suits(found, outcome, guess)
        if found.terms.kind is Kind.CARD and outcome is not None:
            picks = read_signs(outcome, len(found.outcomes))
            await self.act(interaction, number, actions.Enter, None, amount or 0, 0, picks)
            return
        on = guess
        if outcome is not None:
            on = await choosing.outcome_typed(interaction, found, people, outcome)
        is_pick = found.terms.kind is Kind.PICK
        if asker and (on is None or (is_pick and asker.player not in found.stakes)):
            await self.offer_entry(interaction, asker, on)
        else:
            await self.enter(interaction, number, on, amount or 0)

    @group.command(name="withdraw", description=msg("Take your entry back, until the close."))
    @app_commands.describe(pool=_WHICH)
    @_pools
    async def withdraw_command(self, interaction: Interaction, pool: int | None = None) -> None:
        await self.act(interaction, (await self._which(interaction, pool)).number, actions.Withdraw)

    @group.command(name="close", description=msg("Take no more entries, from now."))
    @app_commands.describe(pool=_WHICH)
    @_pools
    async def close_command(self, interaction: Interaction, pool: int | None = None) -> None:
        await self.close(interaction, (await self._which(interaction, pool)).number)

    @group.command(name="settle", description=msg("Post the result of a pool that has closed."))
    @app_commands.describe(
        pool=_WHICH,
        outcome=msg(
            "What won. With prizes, the first places in order. On a card: 1 X 2, or - if void."
        ),
        number=msg("The true number, in a pool for the closest guess."),
    )
    @_pools
    @_outcomes
    async def settle_command(
        self,
        interaction: Interaction,
        pool: int | None = None,
        outcome: str | None = None,
        number: int | None = None,
    ) -> None:
        async with self.database.read() as tx:
            found = await choosing.which(tx, interaction, pool)
            asker = await asker_in(tx, interaction, found.number)
        shown = asker.view
        _check_suits(shown.pool, outcome, number)
        if number is not None:
            await self.settle(interaction, shown.number, number)
        elif outcome is None:
            await self.offer_settling(interaction, asker)
        elif shown.pool.terms.kind is Kind.CARD:
            results = read_signs(outcome, len(shown.pool.outcomes))
            await self.act(interaction, shown.number, actions.FillIn, results, *powers(interaction))
        else:
            names = (shown.pool.terms.prizes[1:] and read_outcomes(outcome)) or [outcome]
            answers = [
                await choosing.outcome_typed(interaction, shown.pool, shown.people, name)
                for name in names
            ]
            await self.settle(interaction, shown.number, *answers)

    @group.command(name="cancel", description=msg("Call a pool off, and refund every stake."))
    @app_commands.describe(pool=_WHICH)
    @_pools
    async def cancel_command(self, interaction: Interaction, pool: int | None = None) -> None:
        found = await self._which(interaction, pool)
        if found.pool is None and is_moderator(interaction):
            done = await self.requests.write_off(
                visitor_of(interaction), found.number, found.channel
            )
            await self.confirm(interaction, done)
        else:
            await self.cancel(interaction, found.number)

    @group.command(name="list", description=msg("See the pools that are running in this server."))
    async def list_command(self, interaction: Interaction) -> None:
        async with self.database.read() as tx:
            page = await listing.screen(tx, interaction)
        await replies.say(interaction, page)

    @group.command(name="show", description=msg("Bring a pool to the bottom of its channel."))
    @app_commands.describe(pool=_WHICH)
    @_pools
    async def show_command(self, interaction: Interaction, pool: int | None = None) -> None:
        self.bot.costly.spend(interaction.user.id)
        if pool is None:
            pool = (await self._which(interaction, None)).number
        async with self.database.read() as tx:
            shown = await past.in_sight(tx, interaction, pool)
        if shown.pool.is_running and shown.channel == interaction.channel_id:
            await self.pool_painter.present(interaction, shown)
        else:
            await replies.say(interaction, screen.public_screen(shown))

    async def open_games(self, tx: Transaction, server: int, player: int) -> list[OpenGame]:
        return await listing.open_games(tx, server, player)

    async def _which(self, interaction: Interaction, number: int | None) -> Listing:
        async with self.database.read() as tx:
            return await choosing.which(tx, interaction, number)


def _check_suits(pool: Pool, outcome: str | None, number: int | None) -> None:
    """Only one of the two suits any pool."""
    if pool.terms.kind is Kind.CLOSEST and outcome is not None:
        raise Refusal(
            msg("This pool is about a number, so leave `outcome` out."), code="needs-a-number"
        )
    if pool.terms.kind is not Kind.CLOSEST and number is not None:
        raise Refusal(
            msg("This pool is not about a number. It has outcomes."), code="needs-an-outcome"
        )
