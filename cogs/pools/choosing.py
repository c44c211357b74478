"""Which pool, outcome, night or cup somebody means, and the suggestions that help them say it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from discord import Interaction
from discord.app_commands import Choice

from bot.contests.kind import Offer
from bot.pools.kind import NoSuchPool
from bot.pubbot import PubBot
from bot.reading.vocabulary import folded
from cogs.kit.audience import public_voice
from cogs.kit.escaping import clip, escape
from cogs.kit.mentions import spelt_out
from cogs.kit.screen import MENU_SIZE
from cogs.kit.visibility import can_see
from cogs.kit.voice import speaking, tr_n
from cogs.pools import past, view
from rules.pools import Event, Kind, Pool
from rules.refusal import Refusal
from rules.text.messages import Code, Listed, User, msg
from storage import players, servers
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.players import Person
from storage.pools import personal, rows
from storage.pools.rows import Listing

_LONGEST_CHOICE = 100


async def visible(tx: Transaction, interaction: Interaction) -> list[Listing]:
    """The live pools that they could scroll to or have a part in, with this channel's first."""
    server = interaction.guild_id or 0
    found = await rows.live(tx, server)
    if hidden := {each.number for each in found if not can_see(interaction, each.channel)}:
        if person := await players.find(tx, server, interaction.user.id):
            hidden -= await personal.part_in(tx, server, person.number)
        found = [each for each in found if each.number not in hidden]
    return sorted(found, key=lambda each: each.channel != interaction.channel_id)


async def which(tx: Transaction, interaction: Interaction, number: int | None) -> Listing:
    found = await visible(tx, interaction)
    if number is not None:
        for each in found:
            if each.number == number:
                return each
        await past.check_in_sight(tx, interaction, number)
        if any(each.number == number for each in await rows.live(tx, interaction.guild_id or 0)):
            raise NoSuchPool
        raise Refusal(
            msg(
                "Pool {number} is over. `/pool show pool:{number}` shows how it ended.",
                number=number,
            ),
            code="pool-has-ended",
        )
    here = [each for each in found if each.channel == interaction.channel_id]
    if not here:
        raise Refusal(
            msg("No pool is running in this channel. Choose one with `pool`, or use `/pool open`."),
            code="no-pool-here",
        )
    if here[1:]:
        raise Refusal(
            msg(
                "This channel has pools {numbers}. Choose one with `pool`.",
                numbers=Listed(each.number for each in here),
            ),
            code="which-pool",
        )
    return here[0]


async def outcome_typed(
    interaction: Interaction, pool: Pool, known: Mapping[int, Person], typed: str
) -> int:
    """In a command, where it can be a mention of what an outcome is named after."""
    if not pool.terms.event and typed not in pool.terms.outcomes and "<" in typed:
        async with _bot(interaction).database.read() as tx:
            settings = await servers.settings(tx, interaction.guild_id or 0)
        with speaking(public_voice(interaction)):
            (typed,) = await spelt_out(interaction, [typed], settings.zone)
    return outcome_called(pool, known, typed)


def outcome_called(pool: Pool, known: Mapping[int, Person], typed: str) -> int:
    """A player can be named, mentioned, or named in part."""
    if not pool.terms.event:
        return _outcome_written(pool.terms.outcomes, typed)
    wanted = folded(typed).removeprefix("@")
    people = [known[player] for player in pool.players]
    found = (
        [p for p in people if p.user_id and wanted == User(p.user_id)]
        or [p for p in people if wanted == folded(p.name)]
        or [p for p in people if wanted and wanted in folded(p.name)]
    )
    if not found:
        raise Refusal(msg("Nobody of that name is playing."), code="no-such-entrant")
    if found[1:]:
        raise Refusal(
            msg(
                "That could mean {players}. `/pool enter` lets you choose among them.",
                players=Listed((User(p.user_id or 0) for p in found[:5]), "or"),
            ),
            code="which-player",
        )
    return found[0].number


def _outcome_written(outcomes: Sequence[str], typed: str) -> int:
    """By its text, or its number, or some whole words of it that no other has."""
    numbered, exact, wanted = list(enumerate(outcomes, 1)), " ".join(typed.split()), folded(typed)
    found = (
        [n for n, text in numbered if text.casefold() == exact.casefold()]
        or [n for n, text in numbered if folded(text) == wanted]
        or [n for n, _ in numbered if str(n) == wanted]
        or [n for n, text in numbered if f" {wanted} " in f" {folded(text)} "]
    )
    if not found:
        raise Refusal(msg("This pool has no such outcome."), code="no-such-outcome")
    if found[1:]:
        meanings = Listed((f"**{escape(outcomes[n - 1])}**" for n in found[:5]), "or")
        raise Refusal(msg("That could mean {outcomes}.", outcomes=meanings), code="which-outcome")
    return found[0]


async def event_called(tx: Transaction, interaction: Interaction, typed: str) -> Event:
    """Such as `cup 2`. The number can be left out where there is no doubt."""
    offers, words = await _offers(tx, interaction), set(re.findall(r"[a-z]+|[0-9]+", folded(typed)))
    words -= {"the", "pub", "game"}
    found = [o for o in offers if words and words <= {o.event.kind, str(o.event.number)}]
    found = [o for o in found if o.channel == interaction.channel_id] or found
    if len(found) == 1:
        return found[0].event
    if not offers:
        raise Refusal(
            msg("No pub night or cup is waiting to start. A pool can be on one until it does."),
            code="no-event",
        )
    choices = (Code(_typed(offer.event)) for offer in (found or offers)[:MENU_SIZE])
    raise Refusal(msg("`on` can be {events}.", events=Listed(choices, "or")), code="which-event")


def label(listed: Listing) -> str:
    question = view.plain_question(listed.pool) if listed.pool else "?"
    return clip(f"{listed.number} · {question}", _LONGEST_CHOICE)


async def suggest_pools(interaction: Interaction, typed: str) -> list[Choice[int]]:
    async with _bot(interaction).database.read() as tx:
        found = await visible(tx, interaction)
    labels = ((label(each), each.number) for each in found)
    return [Choice(name=name, value=number) for name, number in _matching(labels, typed)]


async def suggest_outcomes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    number = interaction.namespace.pool
    try:
        async with _bot(interaction).database.read() as tx:
            found = await which(tx, interaction, number if isinstance(number, int) else None)
            shown = await view.load(tx, interaction.guild_id or 0, found.number)
    except (Refusal, Unreadable):
        return []
    terms = shown.pool.terms
    if terms.kind is Kind.CARD:
        return []
    if terms.prizes[1:]:
        return _suggest_places(terms.outcomes, typed)
    labels = ((shown.plain_outcome(n), n) for n in shown.pool.outcomes)
    return [
        Choice(
            name=name,
            value=str(User(shown.people[n].user_id or 0)) if terms.event else terms.outcomes[n - 1],
        )
        for name, n in _matching(labels, typed)
    ]


def _suggest_places(outcomes: Sequence[str], typed: str) -> list[Choice[str]]:
    """Completes the last of a list."""
    last = re.split("[,;،]", typed)[-1]
    earlier = typed.removesuffix(last)
    found = _matching(((text, n) for n, text in enumerate(outcomes)), last)
    lists = (f"{earlier} {outcomes[n]}".strip() for _, n in found)
    return [Choice(name=each, value=each) for each in lists if len(each) <= _LONGEST_CHOICE]


async def suggest_events(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with _bot(interaction).database.read() as tx:
        offers = await _offers(tx, interaction)
    labels = (
        (
            f"{view.event_name(offer.event)} · "
            + tr_n("{count} player", "{count} players", len(offer.players)),
            index,
        )
        for index, offer in enumerate(offers)
    )
    return [
        Choice(name=name, value=_typed(offers[n].event)) for name, n in _matching(labels, typed)
    ]


async def _offers(tx: Transaction, interaction: Interaction) -> list[Offer]:
    offers = await _bot(interaction).context.contests.offers(tx, interaction.guild_id or 0)
    return [offer for offer in offers if can_see(interaction, offer.channel)]


def _typed(event: Event) -> str:
    return f"{event.kind} {event.number}"


def _matching(labels: Iterable[tuple[str, int]], typed: str) -> list[tuple[str, int]]:
    found = [(name, n) for name, n in labels if folded(str(typed)) in folded(name)]
    return [(clip(name, _LONGEST_CHOICE), n) for name, n in found[:MENU_SIZE]]


def _bot(interaction: Interaction) -> PubBot:
    return cast("PubBot", interaction.client)
