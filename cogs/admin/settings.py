"""`/admin settings` and `/admin house-rules`."""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, cast
from zoneinfo import ZoneInfo

import discord
from discord import Interaction, app_commands

from bot.action_log import Done
from bot.admin import server_settings
from bot.pubbot import PubBot
from bot.reading import zones
from bot.reading.zones import time_zones
from cogs.kit import language_menu, moderator_wording, replies, text
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.moderator_base import SERVERS_OWN_LANGUAGE, ModeratorCog, moderator_of, whose_language
from cogs.kit.options import TABLE_ORDER, Order, command_with_options
from cogs.kit.screen import FELT, Screen
from cogs.kit.voice import speaking, tr, translate
from rules.games import GAMES
from rules.games.game import Game
from rules.games.options import Chosen, Option
from rules.refusal import Refusal
from rules.text import messages
from rules.text.messages import Code, Number, Role, msg
from storage import servers
from storage.servers import SETTINGS, ServerSettings
from storage.servers.setting_kinds import LONGEST_NAME, OtherOption, Takes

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

_TYPES = {
    Takes.FLAG: bool,
    Takes.NAME: app_commands.Range[str, 1, LONGEST_NAME],
    Takes.ZONE: str,
    Takes.LANGUAGE: str,
    Takes.ROLE: discord.Role,
    Takes.TEXT_CHANNEL: discord.TextChannel,
    Takes.PLAY_CHANNEL: discord.TextChannel | discord.VoiceChannel | discord.ForumChannel,
}
_ORDER: Order = (
    *("language", "time-zone", "token-name", "one-token"),
    *("allow-channel", "log-channel", "moderator-role", "wagers", "pools", "daily-recap"),
    ...,
    *("disallow-channel", "any-channel", "no-log", "no-moderator-role", "no-new-account-stake"),
)
"""What a new server sets comes first, then the amounts, and last what undoes a setting."""


class SettingsCommands(ModeratorCog, OnTheChecklist):
    place_in_checklist = 10

    async def cog_load(self) -> None:
        await asyncio.to_thread(time_zones)  # The first call reads hundreds of files.
        self.admin.add_command(self._settings_command())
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
                    order=TABLE_ORDER,
                    bare_choices=True,
                    clear=(bool, msg("Forget the present house rules."), False),
                )
            )

    def _settings_command(self) -> app_commands.Command[Any, ..., None]:
        options = [option for name, each in SETTINGS.items() for option in each.options(name)]
        others: dict[str, Any] = {
            o.name.replace("-", "_"): (_TYPES[o.takes], o.help, None)
            for o in options
            if isinstance(o, OtherOption)
        }
        command = command_with_options(
            "settings",
            msg("Change or show this server's settings."),
            [option for option in options if isinstance(option, Option)],
            self.change,
            order=_ORDER,
            **others,
        )
        app_commands.choices(language=language_menu.choices(SERVERS_OWN_LANGUAGE))(command)
        command.autocomplete("time_zone")(_suggest_zones)
        return command

    async def change(self, interaction: Interaction, typed: Chosen, **others: Any) -> None:
        moderator = moderator_of(interaction)
        if others["moderator_role"] or others["no_moderator_role"]:
            _check_moderator_role(interaction, others["moderator_role"])
        typed = dict(typed) | {
            name.replace("_", "-"): getattr(value, "id", value)
            for name, value in others.items()
            if value not in (None, False)
        }
        if not typed:
            await self._show(interaction, moderator.server)
        else:
            done = await self.change_settings(interaction, typed)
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

    async def checklist_line(self, server: int) -> Line:
        purpose = tr("Days and nights go by UTC until you choose a `time-zone`.")
        line = Line(tr("Time zone"), "admin settings", purpose)
        async with self.database.read() as tx:
            if zone := await server_settings.chosen_zone(tx, server):
                line.set_to.append(translate(Code(zones.zone_name(zone))))
        return line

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
    if changed & {"starting_tokens", "daily_amount"} and now.daily_amount and now.daily_ceiling:
        notes.append(
            tr(
                "`/daily` lifts nobody above {most}, counting their stakes.",
                most=Number(now.daily_ceiling),
            )
        )
    if changed & {"wagers", "largest_ante", "largest_bet", "house_cap"} and not now.wagers:
        notes.append(translate(_WAGERS_OFF))
    return text.lines(*(f"-# {note}" for note in notes))


def _settings_screen(present: ServerSettings) -> Screen:
    with speaking(text.voice_of(present)):
        one, many = (translate(messages.TokenName(n, markup=False)) for n in (1, None))
    shown, rules = replace(present, one_token=one, token_name=many), present.house_rules
    return Screen(
        text.lines(
            "### " + tr("Settings"),
            *(f"- {moderator_wording.setting(name, getattr(shown, name))}" for name in SETTINGS),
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
