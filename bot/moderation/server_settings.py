"""Changing a server's settings and house rules."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.nights import schedule
from bot.reading.zones import read_zone
from bot.visitor import Visitor
from rules.game import Game
from rules.games import GAMES
from rules.messages import Channel, Code, Number, msg, msg_in
from rules.options import AnyOption, Chosen, Option, check_each
from rules.refusal import Refusal
from rules.table import Terms
from rules.table.terms import FOR_THE_BOX, options_of
from rules.tokens import MOST_AT_ONCE
from storage import roles, servers
from storage.actions import Kind
from storage.database import Database
from storage.servers import ServerSettings

LONGEST_TOKEN_NAME = 20
MOST_CHANNELS = 25


def _amount(name: str, words: str, least: int) -> Option[int]:
    return Option(name, words, least, span=range(least, MOST_AT_ONCE + 1))


OPTIONS: tuple[AnyOption, ...] = (
    _amount("starting-tokens", msg("What a newcomer is given."), 0),
    _amount("daily-amount", msg("What /daily adds. 0 turns it off."), 0),
    _amount("give-cap", msg("The most one may /give in a day. 0 is off."), 0),
    _amount("largest-ante", msg("The largest ante at any table."), 1),
    _amount("largest-bet", msg("The largest bet at a table or in a pool."), 1),
    _amount("house-cap", msg("The most that the expert may lose to one player in a day."), 0),
    _amount("new-account-stake", msg("The most that a new account may stake in a day."), 0),
    Option(
        "wagers",
        msg("False turns off all antes and bets."),
        True,
        {True: msg_in("a setting", "on"), False: msg_in("a setting", "off")},
    ),
    Option(
        "pools",
        msg("Who may open a pool."),
        "anyone",
        {
            "anyone": msg_in("who may open a pool", "every player"),
            "moderators": msg_in("who may open a pool", "only moderators"),
            "off": msg_in("who may open a pool", "nobody"),
        },
    ),
)
"""Each is named after its field of `ServerSettings`."""


@dataclass(frozen=True)
class Changes:
    typed: Chosen = field(default_factory=dict)
    """For `OPTIONS`."""
    time_zone: str | None = None
    token_name: str | None = None
    allow_channel: int | None = None
    disallow_channel: int | None = None
    any_channel: bool = False
    log_channel: int | None = None
    no_log: bool = False
    one_token: str | None = None
    no_new_account_stake: bool = False
    moderator_role: int | None = None
    no_moderator_role: bool = False
    """The caller checks that whoever gives this or `moderator_role` has Manage Server."""
    language: str | None = None
    discord_locale: str = ""
    """What `language` follows, if it is `auto`."""


async def change(context: Context, moderator: Visitor, changes: Changes) -> Done:
    """All of the changes, or none."""
    server = moderator.server
    async with context.serving(server) as tx:
        before = await servers.settings(tx, server)
        after = _changed(before, changes, context.now())
        was = asdict(before)
        details = {name: value for name, value in asdict(after).items() if value != was[name]}
        if details.pop("discord_locale", None):  # `auto` now means another language
            details["language"] = after.language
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
        done = await action_log.record(context, tx, moderator, Kind.SETTINGS, details)
        if before.log_channel and not after.log_channel:
            # A log that is being turned off is told so, as its last entry.
            await action_log.send_copy(tx, server, done.action, before.log_channel)
    return done._replace(
        settings=replace(after, log_channel=after.log_channel or before.log_channel)
    )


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
        return await action_log.record(context, tx, moderator, Kind.HOUSE_RULES, details)


def _changed(settings: ServerSettings, changes: Changes, now: float) -> ServerSettings:
    check_each(OPTIONS, changes.typed)
    new: dict[str, Any] = {name.replace("-", "_"): value for name, value in changes.typed.items()}
    if changes.time_zone is not None:
        new["time_zone"] = read_zone(changes.time_zone, now)
    if changes.language is not None:
        new |= {"language": changes.language, "discord_locale": changes.discord_locale}
    if changes.token_name is not None:
        new["token_name"] = _token_name("token-name", changes.token_name)
        if new["token_name"] != settings.token_name:
            new["one_token"] = ""  # it was the singular of the old name
    if changes.one_token is not None:
        new["one_token"] = _token_name("one-token", changes.one_token)
    if "largest_ante" in new:
        _check_house_antes(settings, new["largest_ante"])
    if changes.no_new_account_stake:
        if "new_account_stake" in new:
            raise Refusal(
                msg("Give `new-account-stake` or `no-new-account-stake`, not both."),
                code="stake-limit-and-none",
            )
        new["new_account_stake"] = None
    if changes.moderator_role and changes.no_moderator_role:
        raise Refusal(
            msg("Give `moderator-role` or `no-moderator-role`, not both."),
            code="moderator-role-and-none",
        )
    if changes.moderator_role or changes.no_moderator_role:
        new["moderator_role"] = changes.moderator_role
    if changes.log_channel and changes.no_log:
        raise Refusal(msg("Give `log-channel` or `no-log`, not both."), code="log-and-no-log")
    if changes.log_channel or changes.no_log:
        new["log_channel"] = changes.log_channel
    return replace(settings, channels=_channels(settings.channels, changes), **new)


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


def _token_name(option: str, typed: str) -> str:
    name = typed.strip()
    if not (1 <= len(name) <= LONGEST_TOKEN_NAME and name.isprintable()):
        raise Refusal(
            msg(
                "`{option}` must be 1 to {most} visible characters.",
                option=option,
                most=LONGEST_TOKEN_NAME,
            ),
            code="bad-token-name",
        )
    return name


def _channels(present: tuple[int, ...], changes: Changes) -> tuple[int, ...]:
    if changes.any_channel:
        if changes.allow_channel or changes.disallow_channel:
            raise Refusal(
                msg("`any-channel` empties the list of channels, so give it without them."),
                code="any-channel-and-list",
            )
        return ()
    channels = list(present)
    if changes.allow_channel and changes.allow_channel not in channels:
        channels.append(changes.allow_channel)
    if unwanted := changes.disallow_channel:
        if unwanted not in channels:
            raise Refusal(
                msg(
                    "{channel} is not on the list that `allow-channel` adds to.",
                    channel=Channel(unwanted),
                ),
                code="channel-not-listed",
            )
        channels.remove(unwanted)
        if not channels:
            raise Refusal(
                msg(
                    "{channel} is the only channel for play. Allow another first, or use "
                    "`any-channel` to allow them all.",
                    channel=Channel(unwanted),
                ),
                code="last-channel",
            )
    if len(channels) > MOST_CHANNELS:
        raise Refusal(
            msg(
                "At most {most} channels can be listed. `any-channel` allows all.",
                most=MOST_CHANNELS,
            ),
            code="too-many-channels",
        )
    return tuple(channels)
