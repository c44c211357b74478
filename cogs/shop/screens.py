"""The shop's list, and what it says of a price and of a purchase."""

import math
from collections.abc import Mapping

from discord import ButtonStyle

from bot.roles.role_checks import Obstacle, explain
from bot.shop.sales import DAY, Customer, HeldAsPrize
from cogs.kit import text
from cogs.kit.escaping import clip, one_line
from cogs.kit.messenger import Notice
from cogs.kit.screen import GOLD, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.text.messages import Duration, Moment, Role, Tokens
from storage.players import Person
from storage.servers import ServerSettings
from storage.shop import Purchase, State, Ware


def shelf(customer: Customer, names: Mapping[int, str]) -> Screen:
    """`names` has the roles that can be given now."""
    wares = [ware for ware in customer.wares.values() if ware.role in names]
    if not wares:
        return Screen(tr("Nothing is on sale. A moderator can add a role with `/shop add`."))
    within_reach = {
        str(ware.role): clip(one_line(names[ware.role]), 100) or str(ware.role)
        for ware in wares
        if not (customer.person.barred or customer.refusal(ware))
    }
    return Screen(
        "### " + tr("The shop"),
        text.lines(*(_row(customer, ware) for ware in wares)),
        divider(),
        tr("You have {balance}.", balance=Tokens(customer.balance, bold=True)),
        menu(tr("Buy a role"), within_reach, "shop-pick") if within_reach else None,
        "-# " + tr("Nothing here has any value outside this server."),
        accent=GOLD,
    )


def question(customer: Customer, ware: Ware, now: float) -> Screen:
    values = {"role": Role(ware.role), "price": Tokens(ware.price, bold=True)}
    left, ends_at = Tokens(customer.balance - ware.price), customer.would_end(ware, now)
    terms = ware.role, ware.price, ware.days or 0, customer.latest
    buy = button(tr_in("button", "Buy"), "shop-buy", *terms, style=ButtonStyle.success)
    if is_prize := customer.has_as_prize(ware.role):
        buy = button(tr("Buy it anyway"), "shop-buy-anyway", *terms)
    return Screen(
        "### " + tr("Buy {role} for {price}?", **values),
        translate(HeldAsPrize(ware.role).message) if is_prize else None,
        tr("It will be yours for good, and you will have {left} left.", left=left)
        if ends_at is None
        else tr(
            "It will be yours until {end}, and you will have {left} left.",
            end=Moment(ends_at, "f"),
            left=left,
        ),
        *rows([buy, button(tr("Back to the shop"), "shop-list")]),
        accent=GOLD,
    )


def receipt(purchase: Purchase, *, given: bool, needs_2fa: bool) -> Screen:
    values = {"role": Role(purchase.role), "price": Tokens(purchase.price)}
    if purchase.state is State.REFUNDED:
        words = tr("The bot could not give you {role}, so you have your {price} back.", **values)
        if needs_2fa:
            words += " " + translate(explain(Obstacle.NEEDS_2FA, purchase.role))
    elif not given:
        words = tr(
            "You paid {price} for {role}, and it is on its way. If the bot cannot give it to you, "
            "you will be refunded.",
            **values,
        )
    elif purchase.ends_at is None:
        words = tr("You paid {price}, and {role} is yours for good.", **values)
    else:
        end = Moment(purchase.ends_at, "f")
        words = tr("You paid {price}, and {role} is yours until {end}.", end=end, **values)
    return Screen(words, *rows([button(tr("Back to the shop"), "shop-list")]), accent=GOLD)


def announcement(purchase: Purchase, buyer: Person) -> Notice:
    values = {"player": text.name(buyer), "role": Role(purchase.role)}
    if purchase.ends_at is None:
        words = tr("**{player}** has bought {role} for good.", **values)
    else:
        end = Moment(purchase.ends_at, "f")
        words = tr("**{player}** has bought {role}, and has it until {end}.", end=end, **values)
    return Notice(f"🛍️ {words}")


def price_in_days(price: int, settings: ServerSettings) -> str:
    """For the moderator who has set it."""
    if settings.daily_amount:
        days = math.ceil(price / settings.daily_amount)
        words = tr_n("That is {count} day of `/daily`.", "That is {count} days of `/daily`.", days)
    else:
        words = tr("`/daily` is off, so nobody can save up for it that way.")
    if not 0 < settings.daily_ceiling < price:
        return words
    warning = tr(
        "The price is above the ceiling of {most}, so `/daily` and the daily box lift nobody that "
        "high. Lower the price, or raise `daily-ceiling` in `/admin settings`.",
        most=Tokens(settings.daily_ceiling),
    )
    return text.lines(words, f"⚠️ {warning}")


def _row(customer: Customer, ware: Ware) -> str:
    notes = [
        tr("It lasts {time}.", time=Duration(ware.days * DAY))
        if ware.days
        else tr("It lasts for good.")
    ]
    if customer.awaits(ware.role):
        notes.append(tr("It is on its way to you."))
    elif customer.has_for_good(ware.role):
        notes.append(tr("You have it."))
    elif until := customer.paid_until(ware.role):
        notes.append(tr("Yours ends {when}.", when=Moment(until)))
    offer = tr("{role} · {price}", role=Role(ware.role), price=Tokens(ware.price))
    return f"{offer}\n-# {' '.join(notes)}"
