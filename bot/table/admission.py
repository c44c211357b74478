"""What a server, and the bot's own limits, say about a table. The rules core knows neither."""

from bot import limits
from bot.contests.admission import (
    check_affordable,
    check_ante,
    check_bet,
    check_not_barred,
    check_place,
)
from bot.context import Context
from bot.visitor import Place
from rules.refusal import Refusal
from rules.table import Phase, Table, Terms, actions
from rules.text.messages import Channel, Link, Number, User, msg, msg_n
from storage import players, servers
from storage.daily import attempts
from storage.database import Transaction
from storage.players import Person
from storage.servers import ServerSettings
from storage.table import house_stakes, tables
from storage.table.sitting import Sitting
from storage.trophies import reigns

CHALLENGE_IS_FIXED = msg("The terms of a challenge cannot be changed once it is sent.")


class ChannelBusy(Refusal):
    code = "channel-busy"

    def __init__(self, sitting: Sitting) -> None:
        link = Link(sitting.server, sitting.channel, sitting.message)
        super().__init__(msg("This channel is busy: it already has a table. {link}", link=link))
        self.sitting = sitting


async def check_not_playing(tx: Transaction, server: int, user_id: int) -> None:
    """`/odds` would be a hint that leaves no mark on the game."""
    person = await players.find(tx, server, user_id)
    for number in await tables.still_staked(tx, server, person.number) if person else ():
        sitting = await tables.load(tx, server, number)
        if person and sitting and sitting.table.match and person.number in sitting.table.people:
            raise Refusal(
                msg(
                    "You are playing in {channel}, and `/odds` is for outside a game. "
                    "Ask again when it is over.",
                    channel=Channel(sitting.channel),
                ),
                code="odds-while-playing",
            )


async def check_not_at_daily_box(tx: Transaction, server: int, user_id: int, now: float) -> None:
    person = await players.find(tx, server, user_id)
    attempt = await attempts.today(tx, server, person.number, now) if person else None
    if attempt and attempt.total is None:
        raise Refusal(
            msg("`/odds` is for outside a game. Finish your daily box first, with `/play daily`."),
            code="odds-during-daily-box",
        )


async def check_opening(
    tx: Transaction, settings: ServerSettings, place: Place, terms: Terms
) -> None:
    check_place(settings, place)
    check_ante(settings, terms.ante)
    if terms.for_the_box and await tables.channel_playing_for_the_box(tx, place.server):
        raise Refusal(
            msg("There is only one box, and it is being played for. See `/box`."),
            code="box-in-play",
        )
    if await tables.count_open(tx, place.server) >= limits.TABLES_A_SERVER:
        raise Refusal(
            msg_n(
                "This server has {count} open table, which is the most.",
                "This server has {count} open tables, which is the most.",
                limits.TABLES_A_SERVER,
            ),
            code="too-many-tables",
        )


async def check_host(
    context: Context, tx: Transaction, server: int, host: Person, terms: Terms
) -> None:
    await _check_newcomer(tx, server, host)
    settings = await servers.settings(tx, server)
    check_ante(settings, terms.ante)
    await check_affordable(context, tx, server, settings, host, terms.ante)


async def _check_newcomer(tx: Transaction, server: int, person: Person) -> None:
    check_not_barred(person)
    if (
        await players.tables_at(tx, server, person.number) >= limits.TABLES_A_PLAYER
        and len(await tables.still_staked(tx, server, person.number)) >= limits.TABLES_A_PLAYER
    ):
        raise Refusal(
            msg_n(
                "You are at {count} table, which is the most. Finish it first.",
                "You are at {count} tables, which is the most. Finish one first.",
                limits.TABLES_A_PLAYER,
            ),
            code="at-too-many-tables",
        )


async def check_action(
    context: Context, tx: Transaction, before: Sitting, action: actions.Action, after: Table
) -> None:
    """Runs once the rules have accepted an action, and before any of it is written."""
    settings, now = before.settings, context.now()
    # The rules still allow this, because older logs hold such changes and must replay.
    if isinstance(action, actions.Change) and after.reserved:
        raise Refusal(CHALLENGE_IS_FIXED, code="challenge-fixed")
    if isinstance(action, actions.Join | actions.PlaceBet | actions.MoveBet):
        person = before.people[action.player]
        check_not_barred(person)
        if action.player not in before.table.involved:
            await _check_newcomer(tx, before.server, person)
    if isinstance(action, actions.Join | actions.Change):
        check_ante(settings, after.ante)
    if isinstance(action, actions.PlaceBet):
        check_bet(settings, after.bet_of(action.player))
    if isinstance(action, actions.SeatComputer | actions.Change | actions.Start):
        await _check_house_stake(tx, before, after, now)
    if isinstance(action, actions.Join | actions.Change | actions.PlaceBet):
        needs = after.stake_of(action.player) - before.table.stake_of(action.player)
        person = before.people[action.player]
        await check_affordable(context, tx, before.server, settings, person, needs)
    starts = after.match or after.asked - before.table.asked
    if after.terms.for_the_box and before.table.phase is Phase.LOBBY and starts:
        await _check_holder(tx, before.server, after, now)


async def _check_house_stake(tx: Transaction, sitting: Sitting, table: Table, now: float) -> None:
    if not table.house_stake:
        return
    # The lobby may be older than the settings, and the house must still keep to them.
    check_ante(sitting.settings, table.ante)
    cap = sitting.settings.house_cap
    lost = await house_stakes.lost_to(tx, sitting.server, table.people[0], now)
    if table.house_stake > (left := max(0, cap - max(0, lost))):
        raise Refusal(
            msg(
                "The house will stake the expert at most {left} against you now: it loses no more "
                "than {cap} to one player in a day. Lower the ante, or play for nothing.",
                left=Number(left),
                cap=Number(cap),
            ),
            code="house-cap",
        )


async def _check_holder(tx: Transaction, server: int, table: Table, now: float) -> None:
    reign = await reigns.holder(tx, server, now)
    if reign and reign.player not in table.people:
        holder = (await players.numbered(tx, server, [reign.player]))[reign.player]
        raise Refusal(
            msg(
                "{holder} holds the box, and must sit down before you start.",
                holder=User(holder.user_id or 0),
            ),
            code="holder-not-seated",
        )
