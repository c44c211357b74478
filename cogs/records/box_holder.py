"""`/box`."""

from collections.abc import Mapping

from discord import Interaction, app_commands

from cogs.base import PubCog, visitor_of
from cogs.kit import replies, text
from cogs.kit.audience import public_voice
from cogs.kit.screen import GOLD, Screen
from cogs.kit.voice import speaking, tr, tr_n
from rules.messages import Channel, Moment, msg
from rules.table.terms import PUB_GAME
from storage import box, players, tables
from storage.box import Reign
from storage.players import Person

MOST_REIGNS = 10


class BoxHolder(PubCog):
    @app_commands.command(name="box", description=msg("Who holds this server's box, and who has."))
    async def show(self, interaction: Interaction) -> None:
        server = visitor_of(interaction).server
        async with self.database.read() as tx:
            present = await box.holder(tx, server, self.bot.now())
            reigns = await box.reigns(tx, server, MOST_REIGNS)
            people = await players.numbered(tx, server, {reign.player for reign in reigns})
            channel = await tables.channel_playing_for_the_box(tx, server)
        with speaking(public_voice(interaction)):
            earlier = [_earlier(reign, people) for reign in reigns if reign != present]
            screen = Screen(
                _holder(present, people) if present else "### 📦 " + tr("The house holds the box"),
                tr("It is being played for in {channel}.", channel=Channel(channel))
                if channel
                else tr("Play for it with `/play {game} for-the-box:True`.", game=PUB_GAME),
                text.lines(tr("**Earlier holders**"), *earlier) if earlier else None,
                accent=GOLD,
            )
        await replies.say(interaction, screen, private=False)


def _holder(reign: Reign, people: Mapping[int, Person]) -> str:
    return text.lines(
        "### 📦 " + tr("{player} holds the box", player=text.name(people[reign.player])),
        tr("Won {when}", when=Moment(reign.won_at)) + f" · {_defences(reign)}",
        tr(
            "It goes back to the house {when}, unless they play for it again.",
            when=text.when(reign.ends_at),
        ),
    )


def _earlier(reign: Reign, people: Mapping[int, Person]) -> str:
    span = tr(
        "{start} to {end}", start=text.when(reign.won_at, "d"), end=text.when(reign.ends_at, "d")
    )
    return f"- {text.name(people[reign.player])} · {span} · {_defences(reign)}"


def _defences(reign: Reign) -> str:
    return tr_n("{count} defence", "{count} defences", reign.defences)
