"""What a player can do with tokens away from a table."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot import top_ups
from bot.contests import admission
from bot.contests.registry import Stake
from bot.context import Context
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.text.messages import Duration, Moment, Number, TokenName, msg
from rules.tokens import HOUSE, MOST_AT_ONCE, Reason, Transfer, wallet
from storage import ledger, players, servers
from storage.database import Transaction
from storage.leaderboards import new_accounts
from storage.players import Person
from storage.servers import ServerSettings
from storage.table import tables
from storage.wallets import allowances
from storage.wallets.allowances import Allowance

LINES_A_STATEMENT = 10


@dataclass(frozen=True)
class Statement:
    balance: int
    stakes: Mapping[int, int]
    """By the number of the table."""
    lines: list[ledger.Line]
    people: Mapping[int, Person]
    """The other parties to those lines."""
    settings: ServerSettings
    elsewhere: tuple[Stake, ...] = ()
    """What is staked away from the tables."""

    @property
    def everywhere(self) -> list[Stake]:
        at_tables = (Stake(tables.KIND, *each) for each in sorted(self.stakes.items()))
        return [*at_tables, *self.elsewhere]


@dataclass(frozen=True)
class Claim:
    amount: int
    balance: int
    next_at: float
    settings: ServerSettings


@dataclass(frozen=True)
class Gift:
    giver: Person
    receiver: Person
    settings: ServerSettings


async def statement(context: Context, visitor: Visitor) -> Statement:
    server = visitor.server
    async with context.serving(server, acts=False) as tx:
        player = (await context.enrol(tx, visitor)).number
        lines = await ledger.latest(tx, server, wallet(player), LINES_A_STATEMENT)
        others = {line.other.owner for line in lines if line.other.kind == "wallet"}
        staked = await context.contests.staked(tx, server, player)
        return Statement(
            await ledger.balance(tx, server, wallet(player)),
            {stake.number: stake.amount for stake in staked if stake.kind == tables.KIND},
            [await _as_it_reads(tx, server, line) for line in lines],
            await players.numbered(tx, server, others),
            await servers.settings(tx, server),
            tuple(stake for stake in staked if stake.kind != tables.KIND),
        )


async def _as_it_reads(tx: Transaction, server: int, line: ledger.Line) -> ledger.Line:
    """A side pool that pays every bet its own stake has been refunded."""
    paid_by_a_table = line.reason is Reason.BET_PAID and line.other.kind == "pool"
    if paid_by_a_table and not await ledger.paid_into(tx, server, line.other):
        return line._replace(reason=Reason.REFUND)
    return line


async def claim_daily(context: Context, visitor: Visitor) -> Claim:
    server = visitor.server
    async with context.serving(server) as tx:
        now, settings = context.now(), await servers.settings(tx, server)
        if not settings.daily_amount:
            raise Refusal(msg("`/daily` is off in this server."), code="daily-off")
        player = (await _trusted(context, tx, visitor, Reason.DAILY)).number
        zone = settings.zone
        if claimed := await allowances.running(tx, server, player, Reason.DAILY, zone, now):
            again = Moment(claimed.ends_at(zone))
            raise Refusal(
                msg("You have already claimed today. Come back {when}.", when=again),
                code="daily-claimed",
            )
        balance = await ledger.balance(tx, server, wallet(player))
        most = settings.daily_amount
        amount = await top_ups.under_the_ceiling(context, tx, server, player, settings, most)
        if amount < 1:
            raise Refusal(
                msg(
                    "`/daily` lifts nobody above {most}, and you have {worth}, counting what "
                    "you have staked. Today's claim is not used up.",
                    most=Number(settings.daily_ceiling),
                    worth=Number(await top_ups.worth(context, tx, server, player)),
                ),
                code="daily-ceiling",
            )
        top_up = Transfer(HOUSE, wallet(player), amount, Reason.DAILY)
        key = f"daily:{player}:{allowances.day_of(now, zone)}"
        await ledger.post(tx, server, top_up, key=key, now=now)
        today = Allowance(amount, now, settings.time_zone)
        await allowances.save(tx, server, player, Reason.DAILY, today)
        return Claim(amount, balance + amount, today.ends_at(zone), settings)


async def give(
    context: Context, visitor: Visitor, to_user_id: int, to_name: str, amount: int
) -> Gift:
    """The caller must refuse a bot as the receiver, which an id does not give away."""
    if to_user_id == visitor.user_id:
        raise Refusal(msg("You cannot give to yourself."), code="gift-to-self")
    if not 1 <= amount <= MOST_AT_ONCE:
        raise Refusal(
            msg("A gift must be from 1 to {most}.", most=Number(MOST_AT_ONCE)),
            code="gift-out-of-range",
        )
    server, key = visitor.server, f"gift:{visitor.interaction}"
    async with context.serving(server) as tx:
        now, settings = context.now(), await servers.settings(tx, server)
        if await ledger.has_posted(tx, server, key):
            raise Refusal(msg("That gift has already been made."), code="gift-repeated")
        if not settings.give_cap:
            raise Refusal(msg("`/give` is off in this server."), code="give-off")
        giver = await _trusted(context, tx, visitor, Reason.GIFT)
        receiver = await players.enrol(tx, server, to_user_id, to_name, now)
        if receiver.barred:
            raise Refusal(
                msg(
                    "That player is barred from games and {tokens} in this server.",
                    tokens=TokenName(),
                ),
                code="receiver-barred",
            )
        gift = Transfer(wallet(giver.number), wallet(receiver.number), amount, Reason.GIFT)
        await ledger.post(tx, server, gift, key=key, now=now)
        await _count_against_cap(tx, server, gift, settings, now)
        return Gift(giver, receiver, settings)


async def _count_against_cap(
    tx: Transaction, server: int, gift: Transfer, settings: ServerSettings, now: float
) -> None:
    giver, cap, zone = gift.source.owner, settings.give_cap, settings.zone
    today = await allowances.running(tx, server, giver, Reason.GIFT, zone, now)
    today = today or Allowance(0, now, settings.time_zone)
    if gift.amount > (left := max(0, cap - today.used)):
        raise Refusal(
            msg(
                "You can give at most {most} a day in this server, and have {left} left "
                "today. A new day begins {when}.",
                most=Number(cap),
                left=Number(left),
                when=Moment(today.ends_at(zone)),
            ),
            code="give-cap",
        )
    await allowances.save(
        tx, server, giver, Reason.GIFT, today._replace(used=today.used + gift.amount)
    )


async def _trusted(context: Context, tx: Transaction, visitor: Visitor, to: Reason) -> Person:
    """New accounts cost nothing to make, so they must not be a source of tokens."""
    of_age_at = new_accounts.of_age_at(visitor.user_id)
    if context.now() < of_age_at:
        values = {
            "age": Duration(new_accounts.NEW_FOR),
            "when": Moment(of_age_at),
        }
        raise Refusal(
            msg(
                "A Discord account under {age} old can play, but cannot give. Yours can {when}.",
                **values,
            )
            if to is Reason.GIFT
            else msg(
                "A Discord account under {age} old can play, but cannot claim `/daily`. "
                "Yours can {when}.",
                **values,
            ),
            code="account-too-new",
        )
    person = await context.enrol(tx, visitor)
    admission.check_not_barred(person)
    return person
