"""The privacy policy and the way to report a problem, which Discord's terms require."""

from discord import Interaction, ui

from bot.client.links import Links
from bot.me import personal_data
from cogs.kit import replies
from cogs.kit.base import PubCog
from cogs.kit.presses import on_press
from cogs.kit.pubs import pub_of
from cogs.kit.screen import FELT, Button, Screen, button
from cogs.kit.voice import tr_in, translate
from rules.pubs import is_chat
from rules.text.messages import msg

_PRIVACY = msg(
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
_PRIVACY_IN_A_CHAT = msg(
    "### Privacy\n"
    "- The bot stores your Discord user id, your display name, your settings, your games "
    "and your play tokens. It uses them only to run this chat's games.\n"
    "- The people here see your name and results, and whoever runs the bot can read all that "
    "it stores.\n"
    "- It does not read your messages, and sends data to nobody but Discord.\n"
    "- `/me export` gives you a copy. `/me erase` removes your id and name, and leaves "
    "your games under a number.\n"
    "- A chat's data is deleted once nobody has used the bot there for a year."
)
_SUPPORT = msg(
    "### Report a problem\n"
    "For a player's conduct, a stuck table or your tokens, tell this server's "
    "moderators.\n\n"
    "For a fault in the bot, or a question about your data, write to whoever runs it. "
    "The moderators or the bot's profile can tell you who that is. Say what you pressed "
    "and when, and give the game's number from the foot of the table."
)
_SUPPORT_IN_A_CHAT = msg(
    "### Report a problem\n"
    "For a fault in the bot, or a question about your data, write to whoever runs it. "
    "The bot's profile may tell you who that is. Say what you pressed and when, and give the "
    "game's number from the foot of the table."
)


def small_print_buttons(links: Links) -> list[Button]:
    return [
        _link_or_press(tr_in("button", "Privacy"), links.privacy, "privacy"),
        _link_or_press(tr_in("button", "Report a problem"), links.support, "support"),
    ]


def _link_or_press(label: str, link: str | None, verb: str) -> Button:
    return ui.Button(label=label, url=link) if link else button(label, verb)


class SmallPrint(PubCog):
    @on_press("privacy")
    async def _privacy_pressed(self, interaction: Interaction) -> None:
        words = _PRIVACY_IN_A_CHAT if is_chat(pub_of(interaction)) else _PRIVACY
        await replies.say(interaction, Screen(translate(words), accent=FELT))

    @on_press("support")
    async def _support_pressed(self, interaction: Interaction) -> None:
        words = _SUPPORT_IN_A_CHAT if is_chat(pub_of(interaction)) else _SUPPORT
        await replies.say(interaction, Screen(translate(words), accent=FELT))
