"""`/help`, in the cog that also offers `/rules` and `/odds`."""

from discord import Interaction, app_commands, ui

from bot.privacy import personal_data
from cogs.help.odds import OddsCommand
from cogs.help.rules import RulesCommand, game_buttons
from cogs.kit import replies
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Button, Screen, button, rows
from cogs.kit.voice import tr, tr_in, translate
from rules.messages import msg

FIRST_STEPS = msg(
    "1. Pick a game below, or type `/play`.\n"
    "2. Friends press **Join**. Alone? Press **Add computer**, or play solo.\n"
    "3. Press **Start**, then **Roll**. Every move is a button."
)
MORE = msg("-# Also: `/rules` `/balance` `/daily` `/leaderboard` `/stats` `/verify` `/me settings`")


class Learning(OddsCommand, RulesCommand):
    @app_commands.command(description=msg("How to get into a game."))
    async def help(self, interaction: Interaction) -> None:
        links = self.bot.links
        about = rows(
            [
                _link_or_press(tr_in("button", "Privacy"), links.privacy, "privacy"),
                _link_or_press(tr_in("button", "Report a problem"), links.support, "support"),
            ]
        )
        await replies.say(
            interaction,
            Screen(
                translate(FIRST_STEPS), *game_buttons("play"), translate(MORE), *about, accent=FELT
            ),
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


def _link_or_press(label: str, link: str | None, verb: str) -> Button:
    return ui.Button(label=label, url=link) if link else button(label, verb)
