"""`/admin suspects`: figures for a moderator to judge."""

from discord import Interaction

from cogs.kit import replies, text
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.screen import GREY, Screen
from cogs.kit.voice import tr, tr_n
from rules.text.messages import Moment, Number, Tokens, User, msg
from storage.admin import suspects
from storage.admin.suspects import Findings, Suspect
from storage.players import Person

_MOST_NAMED = 6


class Suspects(ModeratorCog):
    async def cog_load(self) -> None:
        words = msg("Who gains mostly from accounts that play nobody else.")
        self.offer("suspects", words, self._show)

    async def _show(self, interaction: Interaction) -> None:
        moderator = moderator_of(interaction)
        self.bot.costly.spend(moderator.user_id)
        async with self.database.read() as tx:
            findings = await suspects.find(tx, moderator.server, self.bot.now())
        for page in text.pages(_paragraphs(findings)):
            await replies.say(interaction, Screen(page, accent=GREY))


def _paragraphs(findings: Findings) -> list[str]:
    heading, since = "### " + tr("Worth a look"), Moment(findings.since, "D")
    if not findings.suspects:
        nobody = tr(
            "Since {day}, nobody's wins or winnings have come mostly from accounts that play "
            "nobody else.",
            day=since,
        )
        return [heading, nobody]
    return [
        heading,
        tr(
            "Since {day}, these players have gained mostly from accounts that play nobody else.",
            day=since,
        ),
        *map(_figures, findings.suspects),
        "\n-# "
        + tr(
            "This proves nothing: friends who play only each other are listed too. "
            "`/admin bar` takes a player off the boards."
        ),
    ]


def _figures(suspect: Suspect) -> str:
    accounts = suspect.accounts
    wins = tr(
        "Wins: {part} of {whole} were over them. Losses to them: {losses}.",
        part=Number(suspect.wins_over_them),
        whole=Number(suspect.wins),
        losses=Number(suspect.losses_to_them),
    )
    tokens = tr(
        "Winnings and gifts: {part} of {whole} came from them.",
        part=Number(suspect.tokens_from_them),
        whole=Tokens(suspect.tokens),
    )
    return text.lines(
        f"\n**{text.name(suspect.person)}** ({_mention(suspect.person)})",
        tr_n(
            "{count} such account: {accounts}",
            "{count} such accounts: {accounts}",
            len(accounts),
            accounts=" ".join(map(_mention, accounts[:_MOST_NAMED]))
            + " …" * (len(accounts) > _MOST_NAMED),
        ),
        wins if suspect.wins else None,
        tokens if suspect.tokens else None,
    )


def _mention(person: Person) -> str:
    """Spare accounts can take any name. A mention here pings nobody."""
    return User(person.user_id) if person.user_id else text.name(person)
