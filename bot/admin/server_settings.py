"""Changing a server's settings and house rules."""

from dataclasses import asdict, replace

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.nights import schedule
from bot.reading.zones import read_zone
from bot.visitor import Visitor
from rules.games import GAMES
from rules.games.game import Game
from rules.games.options import AnyOption, Chosen, check_each
from rules.refusal import Refusal
from rules.table import Terms
from rules.table.terms import FOR_THE_BOX, options_of
from rules.text.messages import Code, Number, msg
from storage import roles, servers
from storage.admin import actions
from storage.admin.actions import ActionKind
from storage.database import Database, Transaction
from storage.seasons import plans
from storage.servers import SETTINGS, ServerSettings


async def change(
    context: Context, moderator: Visitor, typed: Chosen, discord_locale: str = ""
) -> Done:
    """All that was typed for the settings' options, or none of it.

    `discord_locale` is what a `language` of `auto` follows. The caller checks that whoever changes
    the moderators' role has Manage Server.
    """
    server = moderator.server
    async with context.serving(server) as tx:
        before = await servers.settings(tx, server)
        after = _changed(before, typed, discord_locale, context.now())
        was = asdict(before)
        details = {name: value for name, value in asdict(after).items() if value != was[name]}
        if details.pop("discord_locale", None):  # `auto` now means another language
            details["language"] = after.language
        if "time-zone" in typed and not await chosen_zone(tx, server):
            details["time_zone"] = after.time_zone  # choosing the default counts too
        if not details:
            raise Refusal(
                msg("The settings are already so. `/admin settings` alone shows them."),
                code="settings-unchanged",
            )
        await servers.save_settings(tx, server, after)
        if after.moderator_role != before.moderator_role:
            await roles.set_use(tx, server, after.moderator_role, roles.Use.MODERATOR)
        if after.time_zone != before.time_zone:
            await schedule.follow_zone(tx, server, after.zone)
            await plans.follow_zone(tx, server, before.zone, after.zone, context.now())
        done = await action_log.record(context, tx, moderator, ActionKind.SETTINGS, details)
        if before.log_channel and not after.log_channel:
            # A log that is being turned off is told so, as its last entry.
            await action_log.send_copy(tx, server, done.action, before.log_channel)
    return done._replace(
        settings=replace(after, log_channel=after.log_channel or before.log_channel)
    )


async def chosen_zone(tx: Transaction, server: int) -> str | None:
    """None while it is UTC only because no moderator has chosen."""
    zone = (await servers.settings(tx, server)).time_zone
    is_chosen = zone != ServerSettings.time_zone or await actions.was_set(tx, server, "time_zone")
    return zone if is_chosen else None


async def follow_locale(database: Database, server: int, locale: str) -> ServerSettings:
    """Discord's locale is stored, because the clock draws messages with no interaction."""
    async with database.write(server) as tx:
        settings = replace(await servers.settings(tx, server), discord_locale=locale)
        await servers.save_settings(tx, server, settings)
    return settings


def house_options(game: Game) -> tuple[AnyOption, ...]:
    """There is one box, so playing for it cannot be the default."""
    return tuple(option for option in options_of(game) if option is not FOR_THE_BOX)


async def set_house_rules(
    context: Context, moderator: Visitor, game: Game, typed: Chosen, *, clear: bool = False
) -> Done:
    """Add to a game's house rules, or with `clear` start afresh."""
    check_each(house_options(game), typed)
    async with context.serving(moderator.server) as tx:
        settings = await servers.settings(tx, moderator.server)
        house_rules = dict(settings.house_rules)
        before = house_rules.pop(game.name, {})
        after = Terms(game.name, {} if clear else before).agree(typed).chosen
        if after == before:
            raise Refusal(
                msg("That would not change the house rules of {game}.", game=game.title),
                code="house-rules-unchanged",
            )
        if typed.get("ante") and not settings.wagers:
            raise Refusal(
                msg("This server's settings allow no ante, because `wagers` is off."),
                code="wagers-off",
            )
        if int(typed.get("ante", 0)) > (most := settings.largest_ante):
            raise Refusal(
                msg("This server's settings allow no ante above {most}.", most=Number(most)),
                code="house-ante-too-large",
            )
        if after:
            house_rules[game.name] = after
        await servers.save_settings(
            tx, moderator.server, replace(settings, house_rules=house_rules)
        )
        details = {"game": game.name, "rules": after}
        return await action_log.record(context, tx, moderator, ActionKind.HOUSE_RULES, details)


def _changed(before: ServerSettings, typed: Chosen, locale: str, now: float) -> ServerSettings:
    """Each setting reads itself. What depends on another setting, or on the time, is here."""
    new = {name: each.read(name, typed, getattr(before, name)) for name, each in SETTINGS.items()}
    if "time-zone" in typed:
        new["time_zone"] = read_zone(new["time_zone"], now)
    if "language" in typed:
        new["discord_locale"] = locale
    if new["token_name"] != before.token_name and "one-token" not in typed:
        new["one_token"] = ""  # it was the singular of the old name
    if "largest-ante" in typed:
        _check_house_antes(before, new["largest_ante"])
    return replace(before, **new)


def _house_antes(settings: ServerSettings) -> dict[str, int]:
    """Each ante that a house rule sets, by the name of its game."""
    antes = {game: int(settings.house_rules.get(game, {}).get("ante", 0)) for game in GAMES}
    return {game: ante for game, ante in antes.items() if ante}


def _check_house_antes(settings: ServerSettings, largest: int) -> None:
    for game, ante in _house_antes(settings).items():
        if ante > largest:
            raise Refusal(
                msg(
                    "The house rules of {game} set an ante of {ante}, which is above that "
                    "`largest-ante`. Lower it first, with {command}.",
                    game=GAMES[game].title,
                    ante=Number(ante),
                    command=Code(f"/admin house-rules {game}"),
                ),
                code="largest-ante-below-house-rule",
            )
