"""`/box`."""

from collections.abc import Mapping

from discord import Interaction, app_commands

from cogs.base import PubCog, visitor_of
from cogs.kit import replies, text
from cogs.kit.screen import GOLD, Screen
from rules.words import count
from storage import box, players, tables
from storage.box import Reign
from storage.players import Person

MOST_REIGNS = 10


class BoxHolder(PubCog):
    @app_commands.command(name="box", description="Who holds this server's box, and who has.")
    async def show(self, interaction: Interaction) -> None:
        server = visitor_of(interaction).server
        async with self.database.read() as tx:
            present = await box.holder(tx, server, self.bot.now())
            reigns = await box.reigns(tx, server, MOST_REIGNS)
            people = await players.numbered(tx, server, {reign.player for reign in reigns})
            channel = await tables.channel_playing_for_the_box(tx, server)
        earlier = [_earlier(reign, people) for reign in reigns if reign != present]
        screen = Screen(
            _holder(present, people) if present else "### 📦 The house holds the box",
            f"It is being played for in <#{channel}>."
            if channel
            else "Play for it with `/play shut-the-box for-the-box:True`.",
            text.lines("**Earlier holders**", *earlier) if earlier else None,
            accent=GOLD,
        )
        await replies.say(interaction, screen, private=False)


def _holder(reign: Reign, people: Mapping[int, Person]) -> str:
    return text.lines(
        f"### 📦 {text.name(people[reign.player])} holds the box",
        f"Won {text.when(reign.won_at)} · {count(reign.defences, 'defence')}",
        f"It goes back to the house {text.when(reign.ends_at)}, unless they play for it again.",
    )


def _earlier(reign: Reign, people: Mapping[int, Person]) -> str:
    span = f"{text.when(reign.won_at, 'd')} to {text.when(reign.ends_at, 'd')}"
    return f"- {text.name(people[reign.player])} · {span} · {count(reign.defences, 'defence')}"
