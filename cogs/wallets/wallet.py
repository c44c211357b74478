"""`/balance`, `/daily` and `/give`."""

import discord
from discord import Interaction, app_commands

from bot.contests.registry import AnyKind, Contests
from bot.wallets import requests
from cogs.kit import replies, text
from cogs.kit.audience import public_voice
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.escaping import MOST_CHARACTERS, escape
from cogs.kit.screen import GOLD, Screen, button, rows
from cogs.kit.topics import Topic
from cogs.kit.voice import speaking, tr, translate
from rules.refusal import Refusal
from rules.text.messages import Number, msg
from rules.tokens import Reason
from storage.ledger import Line

LONGEST_NOTE = 100
WHY = {
    Reason.WELCOME: msg("Welcome to the pub"),
    Reason.DAILY: msg("Daily claim"),
    Reason.DAILY_BOX: msg("Daily box"),
    Reason.SEASON_PRIZE: msg("The season's prize"),
    Reason.GRANT: msg("Granted by a moderator"),
    Reason.TAKE: msg("Taken by a moderator"),
    Reason.IMPORT: msg("Set by a moderator's import"),
    Reason.RESET: msg("A moderator reset every wallet"),
    Reason.PURCHASE: msg("A role from the shop"),
    Reason.PURCHASE_REFUND: msg("Refund from the shop"),
}


class Wallet(PubCog):
    topic = Topic(
        "tokens",
        msg("Wallets and bets"),
        msg("It is all play money. An `ante` goes into the pot, and the winner takes it."),
        ("balance", "daily", "give", "bet", "shop list"),
        place=30,
    )

    @app_commands.command(
        description=msg("See your wallet, your stakes and your latest transfers.")
    )
    async def balance(self, interaction: Interaction) -> None:
        statement = await requests.statement(self.context, visitor_of(interaction))
        await replies.say(interaction, statement_screen(statement, self.context.contests))

    @app_commands.command(description=msg("Top up your wallet, once a day."))
    async def daily(self, interaction: Interaction) -> None:
        claim = await requests.claim_daily(self.context, visitor_of(interaction))
        ceiling = claim.settings.daily_ceiling
        topped_out = claim.amount < claim.settings.daily_amount
        words = text.lines(
            tr(
                "You claim {amount}, and now have **{balance}**. Come back {when}.",
                amount=text.tokens(claim.amount, claim.settings),
                balance=Number(claim.balance),
                when=text.when(claim.next_at),
            ),
            "-# "
            + tr("`/daily` lifts nobody above {most}, counting their stakes.", most=Number(ceiling))
            if topped_out
            else None,
            "-# 🎲 " + tr("The daily box pays too, and more for each day in a row."),
        )
        box = button(tr("Daily box"), "daily-box", style=discord.ButtonStyle.primary)
        await replies.say(interaction, Screen(words, *rows([box])))

    @app_commands.command(description=msg("Give some of your tokens to another player."))
    @app_commands.describe(player=msg("Who gets them."), amount=msg("How many to give."))
    async def give(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        if player.bot:
            raise Refusal(msg("You cannot give to a bot: it has no wallet."), code="gift-to-a-bot")
        visitor = visitor_of(interaction)
        gift = await requests.give(self.context, visitor, player.id, player.display_name, amount)
        with speaking(public_voice(interaction)):
            words = tr(
                "🎁 **{giver}** gives {amount} to **{receiver}**.",
                giver=text.name(gift.giver),
                amount=text.tokens(amount, gift.settings),
                receiver=text.name(gift.receiver),
            )
        await replies.say(interaction, words, private=False)


def statement_screen(statement: requests.Statement, contests: Contests) -> Screen:
    heading = text.lines(
        tr("{amount} in your wallet", amount=text.tokens(statement.balance, statement.settings)),
        *(_staked(kind, statement) for kind in contests),
    )
    lines = [_row(line, statement, contests) for line in statement.lines]
    latest = text.pages(
        ["-# " + tr("Latest transfers"), *lines], MOST_CHARACTERS - text.length(heading)
    )
    return Screen(heading, latest[0] if lines else None, accent=GOLD)


def _staked(kind: AnyKind, statement: requests.Statement) -> str | None:
    found = {
        s.number: s.amount for s in statement.everywhere if s.kind == kind.rows.name and s.amount
    }
    return translate(kind.words.staked(sum(found.values()), [*found])) if found else None


def _row(line: Line, statement: requests.Statement, contests: Contests) -> str:
    if line.reason is Reason.GIFT:
        other = text.name(statement.people[line.other.owner])
        why = (
            tr("Gift from {player}", player=other)
            if line.change > 0
            else tr("Gift to {player}", player=other)
        )
    elif kind := contests.holding(line.other):
        why = translate(kind.words.transfers(line.other.owner)[line.reason])
    else:
        why = translate(WHY[line.reason])
    note = f": {escape(line.note, LONGEST_NOTE)}" if line.note else ""
    return f"**{text.signed(line.change)}** {why}{note} · {text.when(line.at)}"
