"""`/balance`, `/daily` and `/give`."""

import discord
from discord import Interaction, app_commands

from bot import daily_tokens
from bot.economy import wallets
from cogs.base import PubCog, visitor_of
from cogs.kit import replies, text
from cogs.kit.screen import GOLD, Screen
from rules.refusal import Refusal
from rules.tokens import Reason
from rules.words import listed
from storage.ledger import Line

LONGEST_NOTE = 100
WHY = {
    Reason.WELCOME: "Welcome to the pub",
    Reason.ANTE: "Ante in game {game}",
    Reason.BET: "Bet on game {game}",
    Reason.REFUND: "Refund from game {game}",
    Reason.PRIZE: "Prize in game {game}",
    Reason.BET_PAID: "Bet paid out in game {game}",
    Reason.DAILY: "Daily claim",
    Reason.GRANT: "Granted by a moderator",
    Reason.TAKE: "Taken by a moderator",
}


class Wallet(PubCog):
    @app_commands.command(description="See your wallet, your stakes and your latest transfers.")
    async def balance(self, interaction: Interaction) -> None:
        statement = await wallets.statement(self.landlord, visitor_of(interaction))
        await replies.say(interaction, statement_screen(statement))

    @app_commands.command(description="Top up your wallet, once a day.")
    async def daily(self, interaction: Interaction) -> None:
        claim = await wallets.claim_daily(self.landlord, visitor_of(interaction))
        ceiling = daily_tokens.ceiling(claim.settings)
        topped_out = claim.amount < claim.settings.daily_amount
        words = text.lines(
            f"You claim {text.tokens(claim.amount, claim.settings)}, "
            f"and now have **{claim.balance:,}**. Come back {text.when(claim.next_at)}.",
            f"-# `/daily` lifts nobody above {ceiling:,}, counting their stakes."
            if topped_out
            else None,
        )
        await replies.say(interaction, words)

    @app_commands.command(description="Give some of your tokens to another player.")
    @app_commands.describe(player="Who gets them.", amount="How many to give.")
    async def give(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        if player.bot:
            raise Refusal("You cannot give to a bot: it has no wallet.")
        visitor = visitor_of(interaction)
        gift = await wallets.give(self.landlord, visitor, player.id, player.display_name, amount)
        words = (
            f"🎁 **{text.name(gift.giver)}** gives {text.tokens(amount, gift.settings)} "
            f"to **{text.name(gift.receiver)}**."
        )
        await replies.say(interaction, words, private=False)


def statement_screen(statement: wallets.Statement) -> Screen:
    games = [str(game) for game, amount in sorted(statement.stakes.items()) if amount]
    heading = text.lines(
        f"{text.tokens(statement.balance, statement.settings)} in your wallet",
        f"**{statement.staked:,}** more staked in game{'s' if games[1:] else ''} {listed(games)}"
        if games
        else None,
    )
    rows = [_row(line, statement) for line in statement.lines]
    latest = text.pages(["-# Latest transfers", *rows], text.MOST_CHARACTERS - text.length(heading))
    return Screen(heading, latest[0] if rows else None, accent=GOLD)


def _row(line: Line, statement: wallets.Statement) -> str:
    if line.reason is Reason.GIFT:
        other = text.name(statement.people[line.other.owner])
        why = f"Gift from {other}" if line.change > 0 else f"Gift to {other}"
    else:
        why = WHY[line.reason].format(game=line.other.owner)
    note = f": {text.escape(line.note, LONGEST_NOTE)}" if line.note else ""
    return f"**{text.signed(line.change)}** {why}{note} · {text.when(line.at)}"
