"""What a server says about any stake, at any kind of contest."""

from bot import top_ups
from bot.context import Context
from bot.visitor import Place
from rules.refusal import Refusal
from rules.text.messages import Channel, Listed, Number, msg
from rules.tokens import wallet
from storage import ledger
from storage.database import Transaction
from storage.players import Person
from storage.servers import ServerSettings
from storage.wallets import stake_limit


def allows_play(settings: ServerSettings, place: Place) -> bool:
    return not settings.channels or bool({place.channel, place.parent} & set(settings.channels))


def check_place(settings: ServerSettings, place: Place) -> None:
    if not allows_play(settings, place):
        where = Listed(map(Channel, settings.channels), "or")
        raise Refusal(
            msg("Games in this server are played in {channels}.", channels=where),
            code="wrong-channel",
        )


def check_not_barred(person: Person) -> None:
    if person.barred:
        raise Refusal(
            msg("A moderator has barred you from games and your wallet in this server."),
            code="barred",
        )


def check_ante(settings: ServerSettings, ante: int) -> None:
    _check_wagers(settings, ante)
    if ante > settings.largest_ante:
        most = Number(settings.largest_ante)
        raise Refusal(
            msg("The largest ante in this server is {most}.", most=most), code="ante-too-large"
        )


def check_bet(settings: ServerSettings, bet: int) -> None:
    _check_wagers(settings, bet)
    if bet > settings.largest_bet:
        most = Number(settings.largest_bet)
        raise Refusal(
            msg("The largest bet in this server is {most}.", most=most), code="bet-too-large"
        )


async def check_affordable(
    context: Context,
    tx: Transaction,
    server: int,
    settings: ServerSettings,
    person: Person,
    needs: int,
) -> None:
    """A refusal says whether `/daily` would cover it."""
    await stake_limit.check(tx, server, settings.new_account_stake, person, needs, context.now())
    if needs > 0 and (has := await ledger.balance(tx, server, wallet(person.number))) < needs:
        top_up = await top_ups.on_offer(context, tx, server, person)
        raise ledger.TooFew(has, needs, daily_would_do=has + top_up >= needs)


def _check_wagers(settings: ServerSettings, amount: int) -> None:
    if amount and not settings.wagers:
        raise Refusal(
            msg("Wagers are off in this server. You can still play for nothing."), code="wagers-off"
        )
