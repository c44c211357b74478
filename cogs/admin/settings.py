"""`/admin settings` and `/admin house-rules`."""

import asyncio
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any, cast
from zoneinfo import ZoneInfo

import discord
from discord import Interaction, app_commands

from bot import daily_tokens
from bot.action_log import Done
from bot.client import PubBot
from bot.moderation import server_settings
from bot.reading import zones
from bot.reading.zones import time_zones
from cogs import moderator_wording
from cogs.kit import language_menu, replies, text
from cogs.kit.options import command_with_options
from cogs.kit.screen import FELT, Screen
from cogs.kit.voice import speaking, tr, translate
from cogs.moderator_base import SERVERS_OWN_LANGUAGE, ModeratorCog, moderator_of, whose_language
from rules import messages
from rules.game import Game
from rules.games import GAMES
from rules.messages import Number, Role, msg
from rules.options import Chosen
from rules.refusal import Refusal
from storage import servers
from storage.servers import ServerSettings

MOST_SUGGESTIONS = 25
_WAGERS_OFF = msg(
    "While `wagers` is off, nobody can stake, not even the house. "
    "The limits, and any ante in the house rules, apply again when it is on."
)
# Every game repeats these, and all of `/admin` has to fit in Discord's limit for one command.
_BRIEFLY = {
    "ante": msg("What each player pays in."),
    "timer": msg("The time for each decision."),
    "pace": msg("Quick rolls for the players."),
    "hints": msg("Allow hints. Hinted games do not count."),
}

PlayChannel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel
TokenName = app_commands.Range[str, 1, server_settings.LONGEST_TOKEN_NAME]


class SettingsCommands(ModeratorCog):
    async def cog_load(self) -> None:
        await asyncio.to_thread(time_zones)  # The first call reads hundreds of files.
        command = command_with_options(
            "settings",
            msg("Change or show this server's settings."),
            server_settings.OPTIONS,
            self.change,
            language=(str, msg("The language of public messages."), None),
            time_zone=(str, msg("For /daily and scheduled nights. Type a city."), None),
            token_name=(TokenName, msg("What tokens are called, in the plural."), None),
            allow_channel=(
                PlayChannel,
                msg("Limit play to listed channels, and list this one."),
                None,
            ),
            disallow_channel=(PlayChannel, msg("Take a channel off that list."), None),
            any_channel=(bool, msg("Empty that list, to allow play anywhere."), False),
            log_channel=(discord.TextChannel, msg("Where moderators' actions are posted."), None),
            no_log=(bool, msg("Stop posting them."), False),
            no_new_account_stake=(bool, msg("Lift the limit on new accounts' stakes."), False),
            moderator_role=(discord.Role, msg("A role that may moderate the bot."), None),
            no_moderator_role=(bool, msg("Leave that to those with Manage Server."), False),
            one_token=(
                TokenName,
                msg("The singular of token-name."),
                None,
            ),
        )
        app_commands.choices(language=language_menu.choices(SERVERS_OWN_LANGUAGE))(command)
        command.autocomplete("time_zone")(_suggest_zones)
        self.admin.add_command(command)
        group = app_commands.Group(
            name="house-rules", description=msg("Defaults for /play."), parent=self.admin
        )
        for game in GAMES.values():
            group.add_command(
                command_with_options(
                    game.name,
                    msg("Set or show the defaults for {game}.", game=game.title),
                    [
                        replace(option, help=_BRIEFLY.get(option.name, option.help))
                        for option in server_settings.house_options(game)
                    ],
                    partial(self.house_rules, game=game),
                    bare_choices=True,
                    clear=(bool, msg("Forget the present house rules."), False),
                )
            )

    async def change(self, interaction: Interaction, typed: Chosen, **others: Any) -> None:
        moderator = moderator_of(interaction)
        if others["moderator_role"] or others["no_moderator_role"]:
            _check_moderator_role(interaction, others["moderator_role"])
        with_ids = {name: getattr(value, "id", value) for name, value in others.items()}
        changes = server_settings.Changes(typed, **with_ids)
        if changes == server_settings.Changes():
            await self._show(interaction, moderator.server)
        else:
            done = await self.change_settings(interaction, changes)
            await self.confirm(
                interaction, done, whose_language(interaction, done), _consequences(done)
            )

    async def house_rules(
        self, interaction: Interaction, typed: Chosen, *, game: Game, clear: bool
    ) -> None:
        moderator = moderator_of(interaction)
        if typed or clear:
            done = await server_settings.set_house_rules(
                self.context, moderator, game, typed, clear=clear
            )
            await self.confirm(interaction, done)
        else:
            await self._show(interaction, moderator.server)

    async def _show(self, interaction: Interaction, server: int) -> None:
        async with self.database.read() as tx:
            present = await servers.settings(tx, server)
        await replies.say(interaction, _settings_screen(present))


def _check_moderator_role(interaction: Interaction, role: discord.Role | None) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal(
            msg("Only somebody with the Manage Server permission can change `moderator-role`."),
            code="moderator-role-needs-manager",
        )
    if role and (role.is_default() or role.managed):
        raise Refusal(
            msg(
                "Discord or an app decides who has {role}, so it cannot be the `moderator-role`.",
                role=Role(role.id),
            ),
            code="moderator-role-not-chosen",
        )


def _consequences(done: Done) -> str:
    """What follows from a change, where the change alone does not show it."""
    changed, now = done.action.details.keys(), done.settings
    notes = []
    if "moderator_role" in changed and now.moderator_role:
        notes.append(
            tr(
                "Discord still hides `/admin` from {role}. To show it, open Server Settings, then "
                "Integrations, then this bot, and add the role to `/admin`. Do the same for any "
                "other command that they cannot see.",
                role=Role(now.moderator_role),
            )
        )
    if changed & {"token_name", "one_token"}:
        one, two = text.tokens(1, now), text.tokens(2, now)
        notes.append(
            tr("Amounts now read {one} and {two}. `one-token` sets the first.", one=one, two=two)
        )
    if changed & {"starting_tokens", "daily_amount"} and now.daily_amount:
        notes.append(
            tr("`/daily` now lifts nobody above {most}.", most=Number(daily_tokens.ceiling(now)))
        )
    if changed & {"wagers", "largest_ante", "largest_bet", "house_cap"} and not now.wagers:
        notes.append(translate(_WAGERS_OFF))
    return text.lines(*(f"-# {note}" for note in notes))


def _settings_screen(present: ServerSettings) -> Screen:
    with speaking(text.voice_of(present)):
        one, many = (translate(messages.TokenName(n, markup=False)) for n in (1, None))
    values = asdict(replace(present, one_token=one, token_name=many))
    rules = values.pop("house_rules")
    del values["discord_locale"]
    return Screen(
        text.lines(
            "### " + tr("Settings"),
            *(f"- {moderator_wording.setting(*each)}" for each in values.items()),
        ),
        text.lines(
            tr("**House rules**"),
            *(
                f"- {translate(g.title)}: {moderator_wording.options(rules.get(g.name, {}))}"
                for g in GAMES.values()
            ),
        ),
        None if present.wagers else f"-# {translate(_WAGERS_OFF)}",
        accent=FELT,
    )


async def _suggest_zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Each shows its time now, which is how people can tell that it is theirs."""
    now = cast("PubBot", interaction.client).now()
    return [
        app_commands.Choice(
            name=f"{name} · {datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}", value=zone
        )
        for name, zone in zones.suggest_zones(typed)[:MOST_SUGGESTIONS]
    ]
