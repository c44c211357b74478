"""Asking one particular person for a game, without pestering them."""

from dataclasses import dataclass

from bot.context import Context
from rules.refusal import Refusal
from rules.table import Phase, Table, Terms, actions
from rules.table.timing import closes_at
from rules.text.messages import Link, Moment, User, msg
from storage import players
from storage.database import Transaction
from storage.due import outbox
from storage.players import Person
from storage.table import challenges, tables
from storage.table.sitting import Sitting
from storage.trophies import reigns

PEACE_AFTER_DECLINE = 10 * 60


@dataclass(frozen=True)
class Rival:
    user_id: int
    name: str


@dataclass(frozen=True)
class SeatsReserved(outbox.Act):
    """Whoever has still to sit down is to be pinged."""

    table: int


@dataclass(frozen=True)
class PingStands(outbox.Act):
    """A challenge's ping, which is to be deleted once the challenge is over."""

    table: int
    channel: int
    message: int


async def note_ping(context: Context, server: int, ping: PingStands) -> None:
    async with context.database.write(server) as tx:
        # The challenge may have ended while its ping was on the way.
        sitting = await tables.load(tx, server, ping.table)
        is_open = sitting and sitting.table.phase is Phase.LOBBY
        lapses = closes_at(sitting.table) if sitting and is_open else None
        await outbox.add(tx, server, ping, lapses or context.now())


async def ping_is_over(
    tx: Transaction, before: Sitting, action: actions.Action, after: Table, now: float
) -> None:
    if after.reserved and before.table.phase is Phase.LOBBY and after.phase is not Phase.LOBBY:
        await outbox.hasten(
            tx, before.server, PingStands, lambda ping: ping.table == after.number, now
        )


def challenged_self() -> Refusal:
    return Refusal(
        msg("You cannot challenge yourself. Pick somebody else, or play alone."),
        code="challenged-self",
    )


async def terms_against(
    tx: Transaction, server: int, challenger: Person, rival: Person, terms: Terms, now: float
) -> Terms:
    """Refuses a challenge that would pester its rival, or that they could not take up."""
    if rival.number == challenger.number:
        raise challenged_self()
    if rival.barred or rival.user_id is None:
        raise Refusal(msg("That person cannot play in this server."), code="rival-barred")
    pair = challenger.number, rival.number
    if waiting := await challenges.open_between(tx, server, *pair):
        raise Refusal(
            msg(
                "You have already challenged {rival}, and that table is still open. {link}",
                rival=User(rival.user_id),
                link=Link(server, waiting.channel, waiting.message),
            ),
            code="already-challenged",
        )
    if declined := await challenges.declined_since(tx, server, *pair, now - PEACE_AFTER_DECLINE):
        raise Refusal(
            msg(
                "{rival} declined your last challenge. You can ask again {when}.",
                rival=User(rival.user_id),
                when=Moment(declined + PEACE_AFTER_DECLINE),
            ),
            code="recently-declined",
        )
    reign = await reigns.holder(tx, server, now) if terms.for_the_box else None
    if reign and reign.player not in pair:
        holder = (await players.numbered(tx, server, [reign.player]))[reign.player]
        raise Refusal(
            msg(
                "{holder} holds the box, so it cannot be played for without them.",
                holder=User(holder.user_id or 0),
            ),
            code="holder-not-challenged",
        )
    return terms.as_challenge(*pair)
