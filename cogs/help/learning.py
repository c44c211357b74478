"""`/help`, in the cog that also offers `/rules` and `/odds`."""

from discord import Interaction, app_commands

from cogs.help.checklist import checklist_button
from cogs.help.odds import OddsCommand
from cogs.help.rules import RulesCommand
from cogs.help.small_print import small_print_buttons
from cogs.help.ways_in import AllGames, all_games_button, ways_in
from cogs.kit import replies, text
from cogs.kit.audience import is_moderator
from cogs.kit.base import PubCog
from cogs.kit.command_mentions import mention
from cogs.kit.install_button import add_to_my_apps
from cogs.kit.offered import offers_command
from cogs.kit.presses import UnknownPress, on_press, picked
from cogs.kit.pubs import is_own_dm
from cogs.kit.screen import FELT, Row, Screen, menu, rows
from cogs.kit.topics import AnyCommand, Topic, in_order
from cogs.kit.voice import current, tr, translate
from rules.text.messages import Phrase, msg

MORE = msg("More help, by topic")
_START = "start"
_MOST_USED = ("games", "rules", "balance", "daily", "leaderboard")


class Learning(AllGames, OddsCommand, RulesCommand):
    topic = Topic(
        "learning",
        msg("Rules and odds"),
        msg("Press **Hint** in a practice game, and **Review** after any game."),
        ("rules", "odds", "verify", "help"),
        place=20,
    )

    @app_commands.command(description=msg("How to get into a game, and every command by topic."))
    async def help(self, interaction: Interaction) -> None:
        await replies.say(interaction, self._first_steps(interaction))

    @on_press("help-topic")
    async def _topic_picked(self, interaction: Interaction) -> None:
        key = picked(interaction)
        if key == _START:
            await replies.update(interaction, self._first_steps(interaction))
            return
        if not (topic := self._topics_for(interaction).get(key)):
            raise UnknownPress
        lines = [f"### {translate(topic.title)}", translate(topic.introduction)]
        lines += map(self._about, self._offered(interaction, topic))
        first, *more = text.pages(lines)
        await replies.update(interaction, Screen(first, self._menu(interaction, key), accent=FELT))
        for page in more:
            await replies.say(interaction, Screen(page, accent=FELT))

    def _first_steps(self, interaction: Interaction) -> Screen:
        checklist = checklist_button() if is_moderator(interaction) else None
        install = None if interaction.is_user_integration() else add_to_my_apps(self.bot)
        most_used = " ".join(mention(self.bot, name) for name in _MOST_USED)
        return Screen(
            *ways_in(alone=is_own_dm(interaction)),
            *rows([all_games_button(), checklist, install]),
            "-# " + tr("Also: {commands}", commands=most_used),
            self._menu(interaction),
            *rows(small_print_buttons(self.bot.links)),
            accent=FELT,
        )

    def _topics_for(self, interaction: Interaction) -> dict[str, Topic]:
        moderates = is_moderator(interaction)
        topics = in_order(cog.topic for cog in self.bot.cogs.values() if isinstance(cog, PubCog))
        return {
            topic.key: topic
            for topic in topics
            if (moderates or not topic.for_moderators) and self._offered(interaction, topic)
        }

    def _offered(self, interaction: Interaction, topic: Topic) -> list[AnyCommand]:
        commands = topic.among(self.bot.tree)
        return [each for each in commands if offers_command(interaction, each.qualified_name)]

    def _menu(self, interaction: Interaction, key: str | None = None) -> Row:
        topics = self._topics_for(interaction).values()
        choices = {topic.key: translate(topic.title) for topic in topics}
        if key:
            choices = {_START: tr("First steps"), **choices}
        return menu(translate(MORE), choices, "help-topic", current=key)

    def _about(self, command: AnyCommand) -> str:
        if isinstance(command, app_commands.ContextMenu):
            return f"`{command.name}`\n-# " + tr("Open a member's profile or menu, then Apps.")
        words = command.description
        if not isinstance(words, Phrase):
            words = current().wording.sentence(words, None)
        return f"{mention(self.bot, command.qualified_name)}\n-# {translate(words)}"
