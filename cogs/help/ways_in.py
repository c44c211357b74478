"""The three ways into a game, each one press, which the welcome and `/help` share."""

from discord import ButtonStyle, Interaction

from cogs.kit import replies, text
from cogs.kit.base import PubCog
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Button, Row, Screen, button, rows
from cogs.kit.voice import tr, tr_in, translate
from rules.games import GAMES
from rules.table.terms import PUB_GAME


def ways_in(*, alone: bool = False) -> list[str | Row]:
    """All three are the same game, so that a newcomer has only one to learn."""
    game, primary = GAMES[PUB_GAME], ButtonStyle.primary
    invitation = tr("Start with **{game}**. {summary}", game=game.title, summary=game.summary)
    ways = [
        button(tr_in("button", "Play today's box"), "daily-box", style=primary),
        button(tr_in("button", "Play the computer"), "play-computer", PUB_GAME, style=primary),
    ]
    if not alone:
        ways.append(button(tr_in("button", "Play a friend"), "play", PUB_GAME, style=primary))
    note = tr("No tokens are staked. You play today's box alone, with the same dice as everybody.")
    return [text.lines(invitation, f"-# {note}"), *rows(ways)]


def all_games_button() -> Button:
    return button(tr_in("button", "All games"), "all-games")


class AllGames(PubCog):
    @on_press("all-games")
    async def _all_games_pressed(self, interaction: Interaction) -> None:
        games = GAMES.values()
        about = (f"**{translate(game.title)}**\n-# {translate(game.summary)}" for game in games)
        buttons = [button(translate(game.title), "play", game.name) for game in games]
        heading = "### " + tr("Pick a game to open a table")
        await replies.say(
            interaction, Screen(text.lines(heading, *about), *rows(buttons), accent=FELT)
        )
