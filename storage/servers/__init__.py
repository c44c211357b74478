"""Each server's settings."""

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from rules.games.options import Value
from rules.text.messages import msg, msg_in
from rules.tokens import MOST_AT_ONCE
from storage.database import Transaction, lineage
from storage.servers import token_names
from storage.servers.setting_kinds import ON_OR_OFF, ChannelList, Setting, Takes, Unset, setting

_AMOUNT = range(MOST_AT_ONCE + 1)
_WEALTH = range(100 * MOST_AT_ONCE + 1)
_STAKE = range(1, MOST_AT_ONCE + 1)


@dataclass(frozen=True)
class ServerSettings:
    """These fields are a stored format: add to them, with defaults.

    `setting` gives a field its options in `/admin settings`, its checks and its wording.
    """

    starting_tokens: int = setting(500, msg("What a newcomer is given."), _AMOUNT)
    daily_amount: int = setting(100, msg("What /daily adds. 0 turns it off."), _AMOUNT)
    daily_ceiling: int = setting(
        0, msg("/daily and the daily box lift nobody above this. 0 is no ceiling."), _WEALTH
    )
    daily_recap: bool = setting(True, msg("Post who won the daily box."), ON_OR_OFF)
    give_cap: int = setting(500, msg("The most one may /give in a day. 0 is off."), _AMOUNT)
    largest_ante: int = setting(MOST_AT_ONCE, msg("The largest ante at any table."), _STAKE)
    largest_bet: int = setting(
        MOST_AT_ONCE, msg("The largest bet at a table or in a pool."), _STAKE
    )
    house_cap: int = setting(
        100, msg("The most that the expert may lose to one player in a day."), _AMOUNT
    )
    wagers: bool = setting(True, msg("False turns off all antes and bets."), ON_OR_OFF)
    channels: tuple[int, ...] = setting(
        (),
        msg("Limit play to listed channels, and list this one."),
        Takes.PLAY_CHANNEL,
        empty=msg_in("channels", "any"),
        kind=ChannelList,
    )
    """Where play is allowed, threads included. None at all means anywhere."""
    log_channel: int | None = setting(
        None,
        msg("Where moderators' actions are posted."),
        Takes.TEXT_CHANNEL,
        Unset(
            "no-log",
            msg("Stop posting them."),
            msg("Give `log-channel` or `no-log`, not both."),
            code="log-and-no-log",
        ),
        empty=msg_in("a log channel", "none"),
    )
    time_zone: str = setting(
        "UTC", msg("For /daily and scheduled nights. Type a city."), Takes.ZONE
    )
    token_name: str = setting("tokens", msg("What tokens are called, in the plural."), Takes.NAME)
    house_rules: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By game."""
    one_token: str = setting(
        "", msg("The singular of token-name."), Takes.NAME, empty=msg("guessed from `token-name`")
    )
    new_account_stake: int | None = setting(
        None,
        msg("The most that a new account may stake in a day."),
        _AMOUNT,
        Unset(
            "no-new-account-stake",
            msg("Lift the limit on new accounts' stakes."),
            msg("Give `new-account-stake` or `no-new-account-stake`, not both."),
            code="stake-limit-and-none",
        ),
    )
    pools: str = setting(
        "anyone",
        msg("Who may open a pool."),
        {
            "anyone": msg_in("who may open a pool", "every player"),
            "moderators": msg_in("who may open a pool", "only moderators"),
            "off": msg_in("who may open a pool", "nobody"),
        },
    )
    moderator_role: int | None = setting(
        None,
        msg("A role that may moderate the bot."),
        Takes.ROLE,
        Unset(
            "no-moderator-role",
            msg("Leave that to those with Manage Server."),
            msg("Give `moderator-role` or `no-moderator-role`, not both."),
            code="moderator-role-and-none",
        ),
        empty=msg_in("a moderators' role", "none"),
    )
    """Its members moderate without Manage Server. `storage.roles` keeps it from being given out."""
    language: str = setting("en", msg("The language of public messages."), Takes.LANGUAGE)
    """`auto` follows `discord_locale`."""
    discord_locale: str = ""
    """A Community's own in Discord as last seen, or else that of whoever chose `auto`."""

    @property
    def token_singular(self) -> str:
        return self.one_token or token_names.singular(self.token_name)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def in_language(self, language: str | None) -> Self:
        """As they apply to something that may have a language of its own."""
        return replace(self, language=language) if language else self


SETTINGS: dict[str, Setting] = {
    f.name: f.metadata["setting"] for f in fields(ServerSettings) if f.metadata
}
"""By field, in the order in which they are shown."""
_FORMAT = TypeAdapter(ServerSettings)
_THE_CEILING_OF_1_1 = -1
"""Stored by the migration for a server that had a shop."""


@lru_cache(maxsize=256)
def decode_settings(text: str) -> ServerSettings:
    found = _FORMAT.validate_json(text)
    if found.daily_ceiling == _THE_CEILING_OF_1_1:
        ceiling = max(2_000, found.starting_tokens + 15 * found.daily_amount)
        return replace(found, daily_ceiling=ceiling)
    return found


async def ensure(tx: Transaction, server: int) -> None:
    await tx.run("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING", server)


async def settings(tx: Transaction, server: int) -> ServerSettings:
    text = await tx.value("SELECT settings FROM servers WHERE id = ?", server)
    return decode_settings(text or "{}")


async def save_settings(tx: Transaction, server: int, settings: ServerSettings) -> None:
    await ensure(tx, server)
    text = _FORMAT.dump_json(settings, exclude_defaults=True).decode()
    await tx.run("UPDATE servers SET settings = ? WHERE id = ?", text, server)


async def claim_welcome(tx: Transaction, server: int) -> bool:
    """True only the first time."""
    await ensure(tx, server)
    return bool(
        await tx.run("INSERT INTO welcomes (server_id) VALUES (?) ON CONFLICT DO NOTHING", server)
    )


async def next_number(tx: Transaction, sql_table: str, server: int) -> int:
    """Safe without a sequence, because writers to one server take turns.

    After a restore the numbers jump, so that no old button can name something new.
    """
    if sql_table in lineage.COUNTED:
        return int(await tx.value(f"SELECT {following_sql(sql_table)}", server))
    return int(await tx.value(f"SELECT {past_any_restore_sql(sql_table)}", lineage.FLOOR, server))


def following_sql(sql_table: str) -> str:
    """The number after the highest, as a value in another statement. It takes the server."""
    return f"(SELECT COALESCE(MAX(number), 0) + 1 FROM {sql_table} WHERE server_id = ?)"


def past_any_restore_sql(sql_table: str) -> str:
    """The same, where numbers jump. It takes `lineage.FLOOR` and then the server."""
    floor = "SELECT CAST(value AS BIGINT) AS n FROM facts WHERE name = ?"
    return f"(SELECT MAX(n) FROM ({floor} UNION ALL SELECT {following_sql(sql_table)}) AS either)"
