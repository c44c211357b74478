"""`/help`, `/rules` and `/odds`."""

from functools import partial

from discord import ButtonStyle, Interaction, app_commands, ui

from bot.privacy import personal_data
from bot.tables import admission
from bot.tables.landlord import house_terms
from cogs.base import PubCog, visitor_of
from cogs.boards import board_of
from cogs.kit import replies, text
from cogs.kit.options import command_with_options
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import FELT, Button, Row, Screen, button, rows
from cogs.kit.voice import tr, tr_in
from cogs.table.screens.lobby import terms_in_words
from rules import odds
from rules.games import GAMES
from rules.options import Chosen
from rules.table import Table

FIRST_STEPS = """\
1. Pick a game below, or type `/play`.
2. Friends press **Join**. Alone? Press **Add computer**, or play solo.
3. Press **Start**, then **Roll**. Every move is a button."""
MORE = "-# Also: `/rules` `/balance` `/daily` `/leaderboard` `/stats` `/verify` `/me settings`"

GAME_CHOICES = [app_commands.Choice(name=game.title, value=name) for name, game in GAMES.items()]
NOT_FOR_ODDS = ("rounds", "limit", "ties")


def game_buttons(verb: str) -> list[Row]:
    return rows([button(g.title, verb, g.name, style=ButtonStyle.primary) for g in GAMES.values()])


class Learning(PubCog):
    async def cog_load(self) -> None:
        games = [GAMES[name] for name in odds.games_with_odds()]
        command = command_with_options(
            "odds",
            "The exact odds and the best move for a position that you type.",
            [o for game in games for o in game.options if o.name not in NOT_FOR_ODDS],
            self.odds,
            open=(str, "Shut the Box: the open tiles, such as 3 5 8.", ""),
            roll=(str, "The dice, such as 3 5.", ""),
            runners=(str, "Can't Stop: column and height, such as 6:2 7:5 8:1.", ""),
            markers=(str, "Can't Stop: yours, then each rival's after a slash: 7:3 / 6:2.", ""),
        )
        self.bot.tree.add_command(command)

    @app_commands.command(description="How to get into a game.")
    async def help(self, interaction: Interaction) -> None:
        links = self.bot.links
        about = rows(
            [
                _link_or_press(tr_in("button", "Privacy"), links.privacy, "privacy"),
                _link_or_press(tr_in("button", "Report a problem"), links.support, "support"),
            ]
        )
        await replies.say(
            interaction, Screen(FIRST_STEPS, *game_buttons("play"), MORE, *about, accent=FELT)
        )

    @on_press("privacy")
    async def _privacy_pressed(self, interaction: Interaction) -> None:
        summary = tr(
            "### Privacy\n"
            "- The bot stores your Discord user id, your display name, your settings, your games "
            "and your play tokens. It uses them only to run this server's games.\n"
            "- Members here see your name and results. Moderators can also see your tokens' "
            "history, and whoever runs the bot can read all that it stores.\n"
            "- It does not read your messages, and sends data to nobody but Discord.\n"
            "- `/me export` gives you a copy. `/me erase` removes your id and name, and leaves "
            "your games under a number.\n"
            "- A server's data is deleted {days} days after the bot leaves it.",
            days=personal_data.KEPT_AFTER_REMOVAL // 86_400,
        )
        await replies.say(interaction, Screen(summary, accent=FELT))

    @on_press("support")
    async def _support_pressed(self, interaction: Interaction) -> None:
        advice = tr(
            "### Report a problem\n"
            "For a player's conduct, a stuck table or your tokens, tell this server's "
            "moderators.\n\n"
            "For a fault in the bot, or a question about your data, write to whoever runs it. "
            "The moderators or the bot's profile can tell you who that is. Say what you pressed "
            "and when, and give the game's number from the foot of the table."
        )
        await replies.say(interaction, Screen(advice, accent=FELT))

    @app_commands.command(description="The rules of this channel's table, or of any game.")
    @app_commands.describe(game="Leave it out for the table in this channel.")
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        visitor = visitor_of(interaction)
        if game is not None:
            await replies.say(interaction, await self._usual_rules(interaction, game))
        elif sitting := await self.landlord.look_in(visitor.server, visitor.place.channel):
            await replies.say(interaction, _rules_screen(sitting.table, "At this table"))
        else:
            asking = "There is no table in this channel. Which game would you like to learn?"
            await replies.say(interaction, Screen(asking, *game_buttons("rules")))

    @on_press("rules")
    async def rules_pressed(self, interaction: Interaction, game: str) -> None:
        await replies.update(interaction, await self._usual_rules(interaction, game))

    async def odds(self, interaction: Interaction, typed: Chosen, **position: str) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.database.read() as tx:
            await admission.check_not_playing(tx, visitor.server, visitor.user_id)
        game = _game_asked_about(typed, position)
        words = await self.bot.workers.ask(partial(odds.ask, game, rules=typed, **position))
        await replies.say(interaction, text.clip(words, text.MOST_CHARACTERS))

    async def _usual_rules(self, interaction: Interaction, game: str) -> Screen:
        if game not in GAMES:
            raise UnknownPress
        async with self.database.read() as tx:
            terms = await house_terms(tx, visitor_of(interaction).server, game, {})
        table = Table(0, terms, "", 0)
        return _rules_screen(table, "Unless you choose otherwise", *game_buttons("rules"))


def _link_or_press(label: str, link: str | None, verb: str) -> Button:
    return ui.Button(label=label, url=link) if link else button(label, verb)


def _rules_screen(table: Table, whose: str, *controls: Row) -> Screen:
    game = table.terms.game
    return Screen(
        f"### {game.title}\n{board_of(game).guide(table.rules)}",
        text.lines(f"**{whose}**", *(f"- {line}" for line in terms_in_words(table))),
        "-# When time runs out your turn ends as it stands. Twice in a row is a forfeit, "
        "and a forfeit leaves your ante in the pot.",
        *controls,
        accent=FELT,
    )


def _game_asked_about(typed: Chosen, position: dict[str, str]) -> str:
    climbing = (
        position["runners"]
        or position["markers"]
        or sum(map(str.isdigit, position["roll"])) == 4
        or any(option.name in typed for option in GAMES["cant-stop"].options)
    )
    return "cant-stop" if climbing and not position["open"] else "shut-the-box"
