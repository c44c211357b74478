"""`/box`."""

from collections.abc import Mapping

from discord import ButtonStyle, Interaction, app_commands

from bot.leaderboards import roll_call
from bot.table.challenges import SeatsReserved
from bot.trophies import box_defence
from bot.trophies.box_defence import BoxChallenged, BoxKeeper
from cogs.kit import replies, text
from cogs.kit.audience import public_voice
from cogs.kit.base import visitor_of
from cogs.kit.presses import on_press
from cogs.kit.screen import GOLD, Button, Screen, button, rows
from cogs.kit.visibility import can_see
from cogs.kit.voice import speaking, tr, tr_n
from cogs.table.base import TableCog
from rules.refusal import Refusal
from rules.table.terms import PUB_GAME
from rules.text.messages import Channel, Moment, msg
from storage import players
from storage.leaderboards import roll_calls
from storage.players import Person
from storage.table import tables
from storage.trophies import box_challenges, reigns
from storage.trophies.box_challenges import Challenge
from storage.trophies.reigns import Reign

MOST_REIGNS = 10
_MOST_CHALLENGES = 5


class BoxHolder(TableCog):
    async def cog_load(self) -> None:
        self._keeper = BoxKeeper(self.context, self.bot.clock)

    @app_commands.command(name="box", description=msg("Who holds this server's box, and who has."))
    async def show(self, interaction: Interaction) -> None:
        server = visitor_of(interaction).server
        async with self.database.read() as tx:
            present = await reigns.holder(tx, server, self.bot.now())
            latest = await reigns.reigns(tx, server, MOST_REIGNS)
            standing = await box_challenges.standing(tx, server) if present else {}
            challenges = list(standing.values())[:_MOST_CHALLENGES]
            named = {reign.player for reign in latest} | {each.player for each in challenges}
            people = await players.numbered(tx, server, named)
            channel = await tables.channel_playing_for_the_box(tx, server)
        with speaking(public_voice(interaction)):
            earlier = [_earlier(reign, people) for reign in latest if reign != present]
            screen = Screen(
                _holder(present, people) if present else "### 📦 " + tr("The house holds the box"),
                _where_to_play(interaction, channel),
                _challenges(challenges, people) if challenges else None,
                text.lines(tr("**Earlier holders**"), *earlier) if earlier else None,
                *rows(
                    [
                        button(tr("Challenge"), "box-challenge") if present else None,
                        _play_now() if challenges and not channel else None,
                    ]
                ),
                accent=GOLD,
            )
        await replies.say(interaction, screen, private=False)

    @on_press("box-challenge")
    async def challenge_pressed(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        if not await self.context.can_reach(visitor.place):
            raise Refusal(
                msg(
                    "The bot cannot post in this channel by itself, so it could not follow a "
                    "challenge up. Use `/box` in another."
                ),
                code="box-out-of-reach",
            )
        await roll_call.call(self.bot, visitor.server, roll_calls.box_holder)
        made = await box_defence.challenge(self.context, visitor)
        words = tr(
            "Your challenge stands until {deadline}. Either of you can open the table from `/box`.",
            deadline=Moment(made.ends_at, "f"),
        )
        try:
            await replies.say(interaction, Screen(words, *rows([_play_now()])))
        finally:
            await self.bot.outbox.flush(visitor.server, BoxChallenged)

    @on_press("box-play")
    async def play_pressed(self, interaction: Interaction) -> None:
        sitting = await box_defence.open_table(self.context, visitor_of(interaction))
        await self.painter.present(interaction, sitting)
        await self.bot.outbox.flush(sitting.server, SeatsReserved)


def _where_to_play(interaction: Interaction, channel: int | None) -> str:
    """`channel` has the table that is playing for the box."""
    if channel is None:
        return tr("Play for it with `/play {game} for-the-box:True`.", game=PUB_GAME)
    if can_see(interaction, channel):
        return tr("It is being played for in {channel}.", channel=Channel(channel))
    return tr("It is being played for now.")


def _play_now() -> Button:
    return button(tr("Play the challenge"), "box-play", style=ButtonStyle.primary)


def _challenges(challenges: list[Challenge], people: Mapping[int, Person]) -> str:
    def row(challenge: Challenge) -> str:
        if challenge.answered:
            state = tr("answered")
        else:
            state = tr("to be answered by {deadline}", deadline=Moment(challenge.ends_at, "f"))
        return f"- {text.name(people[challenge.player])} · {state}"

    return text.lines(tr("**Challengers**"), *map(row, challenges))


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
