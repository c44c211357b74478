"""Each server's settings."""

from dataclasses import dataclass, field
from functools import lru_cache
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from rules.options import Value
from rules.tokens import MOST_AT_ONCE
from storage import lineage, token_names
from storage.database import Transaction


@dataclass(frozen=True)
class ServerSettings:
    """These fields are a stored format: add to them, with defaults."""

    starting_tokens: int = 500
    daily_amount: int = 100
    give_cap: int = 500
    largest_ante: int = MOST_AT_ONCE
    largest_bet: int = MOST_AT_ONCE
    house_cap: int = 100
    """The most that the house will lose to one player in a day, by staking the expert."""
    wagers: bool = True
    channels: tuple[int, ...] = ()
    """Where play is allowed, threads included. None at all means anywhere."""
    log_channel: int | None = None
    time_zone: str = "UTC"
    token_name: str = "tokens"
    house_rules: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By game."""
    one_token: str = ""
    """The singular of `token_name`, or empty to have it guessed."""
    new_account_stake: int | None = None
    """The most that a new account may stake in a day, if there is a limit."""
    pools: str = "anyone"
    """Who may open one: `anyone` or `moderators`, or else `off`."""
    moderator_role: int | None = None
    """Its members moderate without Manage Server. `storage.roles` keeps it from being given out."""
    language: str = "en"
    """Of public messages, or `auto` to follow `discord_locale`."""
    discord_locale: str = ""
    """A Community's own in Discord as last seen, or else that of whoever chose `auto`."""

    @property
    def token_singular(self) -> str:
        return self.one_token or token_names.singular(self.token_name)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


_SETTINGS = TypeAdapter(ServerSettings)


@lru_cache(maxsize=256)
def decode_settings(text: str) -> ServerSettings:
    return _SETTINGS.validate_json(text)


async def ensure(tx: Transaction, server: int) -> None:
    await tx.run("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING", server)


async def settings(tx: Transaction, server: int) -> ServerSettings:
    text = await tx.value("SELECT settings FROM servers WHERE id = ?", server)
    return decode_settings(text or "{}")


async def save_settings(tx: Transaction, server: int, settings: ServerSettings) -> None:
    await ensure(tx, server)
    text = _SETTINGS.dump_json(settings, exclude_defaults=True).decode()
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
