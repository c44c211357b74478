"""`/night`: Shut the Box for the whole server at once."""

from functools import partial
from typing import cast

from discord import app_commands

from cogs.base import PubCog
from cogs.kit.options import command_with_options
from cogs.play import Play
from rules.games import GAMES
from rules.table.terms import PUB_GAME, options_of

OPTIONS = options_of(GAMES[PUB_GAME], night=True)


class Night(PubCog):
    async def cog_load(self) -> None:
        play = cast("Play", self.bot.get_cog(Play.__name__))
        opener = partial(play.open_table, game=PUB_GAME, night=True)
        group = app_commands.Group(name="night", description="Pub night: everyone plays at once.")
        summary = "Open Shut the Box for up to 50 players, who all play at once."
        group.add_command(command_with_options("start", summary, OPTIONS, opener))
        self.bot.tree.add_command(group)
