"""What a moderator is asked before a role goes on sale or becomes a prize."""

from collections.abc import Mapping
from enum import IntFlag

import discord
from discord import ButtonStyle, Interaction

from bot.roles import role_checks
from cogs.kit.screen import GOLD, Screen, button, rows
from cogs.kit.voice import tr, translate
from rules.text.messages import Listed, Role
from storage import roles
from storage.database import Database
from storage.roles import PRIZES, Use


class _Doubt(IntFlag):
    """Buttons carry these, so that a yes covers only what was asked."""

    UNSEEN_CHANNELS = 1
    BOUGHT_AND_WON = 2


async def question(
    database: Database,
    interaction: Interaction,
    wanted: Mapping[Use, int],
    answered: int,
    verb: str,
    *arguments: object,
) -> Screen | None:
    """Refuses a role that cannot have its use. None if there is nothing more to ask.

    The button has `verb` and `arguments`, and then the next value for `answered`.
    """
    if not wanted:
        return None
    guild = role_checks.check(interaction, wanted.values())
    async with database.read() as tx:
        uses = {role: await roles.uses_of(tx, guild.id, role) for role in wanted.values()}
    both = [role for use, role in wanted.items() if _becomes_both(use, uses[role])]
    doubts = _doubts(guild, list(uses), both)
    if not sum(doubts) & ~answered:
        return None
    yes = button(tr("Yes, go ahead"), verb, *arguments, sum(doubts), style=ButtonStyle.primary)
    return Screen(*doubts.values(), *rows([yes]), accent=GOLD)


def _becomes_both(new: Use, present: set[Use]) -> bool:
    def is_both(uses: set[Use]) -> bool:
        return Use.SHOP in uses and not uses.isdisjoint(PRIZES)

    return is_both({new, *present}) and not is_both(present)


def _doubts(guild: discord.Guild, wanted: list[int], both: list[int]) -> dict[_Doubt, str]:
    found = {}
    if blind_spot := role_checks.blind_spot(guild, wanted):
        found[_Doubt.UNSEEN_CHANNELS] = translate(blind_spot)
    if both:
        found[_Doubt.BOUGHT_AND_WON] = tr(
            "Should {roles} be bought as well as won? Buyers will look just like winners.",
            roles=Listed(map(Role, dict.fromkeys(both))),
        )
    return found
