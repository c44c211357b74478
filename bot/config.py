"""The owner's settings, from the environment or from .env in the working directory."""

import difflib
import io
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from dotenv import dotenv_values, set_key, unset_key
from dotenv.parser import Binding, parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENV_FILE = Path(".env")
QUOTES = ('""', "''", "“”", "‘’", "``")
SHARD_SPAN = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")
# Errors say what a setting takes and never what it holds, which might be a secret.
EXPECTED = {
    "discord_token": "the bot's token, with no spaces, as `pubdice setup` writes it",
    "database_url": "a path or URL such as sqlite:///pubdice.db",
    "shard_count": "a whole number from 1 up",
    "shard_ids": "shard numbers such as 0,1 or 0-3, each below SHARD_COUNT, which it needs",
    "metrics_port": "a port number from 1 to 65535",
    "metrics_host": "an address or host name alone, such as 127.0.0.1",
    "backup_dir": "the path of a folder, or off",
    "backup_keep": "a whole number from 1 up",
    "log_level": "one of DEBUG, INFO, WARNING, ERROR and CRITICAL",
    "privacy_url": "a web address of up to 512 characters, such as https://example.com/privacy",
    "support_url": "a web address of up to 512 characters, such as https://example.com/help",
}
_LONGEST_LINK = 512  # on a button
_ANY_BYTES = "latin_1"  # for dotenv to pass on lines in whatever encoding they have


class SettingsError(Exception):
    """One line that says what is wrong and what to type next."""


class OwnerSettings(BaseSettings):
    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///pubdice.db", repr=False)  # may hold a password
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = Field(default="127.0.0.1", pattern=r"^([\w.-]+|[\w.]*:[\w.]*:[\w.:%]*)$")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    privacy_url: str | None = None
    support_url: str | None = None
    backup_dir: Literal["off"] | Path | None = None
    backup_keep: int = Field(default=7, ge=1)

    @field_validator("discord_token", mode="before")
    @classmethod
    def _read_token(cls, value: Any) -> Any:
        return clean_token(value) if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        shards: set[int] = set()
        for part in value.strip("[]").split(","):
            span = SHARD_SPAN.fullmatch(re.sub(r"\s*[-–]\s*", "-", part.strip()))
            if not span or int(span[1]) > int(span[2] or span[1]):
                raise ValueError("not a shard or a range of shards")
            shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(shards)

    @field_validator("shard_ids")
    @classmethod
    def _fit_the_count(cls, shards: list[int] | None, info: ValidationInfo) -> list[int] | None:
        if shards and max(shards) >= (info.data.get("shard_count") or 0):
            raise ValueError("not below the count of shards")
        return shards

    @field_validator("backup_dir", mode="before")
    @classmethod
    def _read_folder(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return "off" if value.lower() == "off" else Path(os.path.expanduser(value))

    @field_validator("log_level", mode="before")
    @classmethod
    def _read_level(cls, value: Any) -> Any:
        return value.upper() if isinstance(value, str) else value

    @field_validator("privacy_url", "support_url")
    @classmethod
    def _fit_a_button(cls, link: str | None) -> str | None:
        """Discord would refuse the whole of `/help` over a link that it does not like."""
        if link is None:
            return None
        url = HttpUrl(link)
        if "." not in (url.host or "") or url.username or len(str(url)) > _LONGEST_LINK:
            raise ValueError("not a public link")
        return str(url)

    # Defined last, so that it runs first.
    @field_validator("*", mode="before")
    @classmethod
    def _empty_is_unset(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        return _unquoted(value) or cls.model_fields[str(info.field_name)].default


def clean_token(pasted: str) -> str:
    """A token without the quotes or the "Bot " that get pasted along with it."""
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(pasted)))
    if not re.fullmatch(r"[A-Za-z0-9._-]+", token):
        raise ValueError("not a token")
    return token


def load_settings() -> OwnerSettings:
    """The settings, or a SettingsError. The environment wins over .env."""
    saved = {
        name: entry
        for name, entry in _read_env_file().items()
        if not _unquoted(os.environ.get(name.upper(), ""))
    }
    values: dict[str, Any] = {name: value for name, (_, value) in saved.items()}
    try:
        return OwnerSettings(**values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        place = _line(saved[name][0]) if name in saved else "In the environment"
        raise SettingsError(
            f"{place}: {name.upper()} must be {EXPECTED[name]}. Correct it, or leave it empty."
        ) from None


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines, in UTF-8. Only the owner can read the new file."""
    path = path.resolve()
    with TemporaryDirectory(dir=path.parent, prefix=".env.") as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        draft.write_text(_text_of(path), "utf-8", "surrogateescape")
        for spelling in dotenv_values(draft, interpolate=False, encoding=_ANY_BYTES):
            if spelling != name and spelling.upper() == name:
                unset_key(draft, spelling, encoding=_ANY_BYTES)
        set_key(draft, name, value, quote_mode="never", encoding=_ANY_BYTES)
        draft.replace(path)


def _read_env_file() -> dict[str, tuple[int, str]]:
    """The line number and value of each setting that is filled in. The last one counts."""
    if not ENV_FILE.exists() and ENV_FILE.with_suffix(".txt").exists():
        raise SettingsError("The settings were saved as .env.txt. Rename that file to .env.")
    try:
        text = _text_of(ENV_FILE)
    except OSError as error:
        raise SettingsError(
            f"Cannot read {ENV_FILE.absolute()}: {error.strerror}. Let this user read it."
        ) from None
    saved, strangers = {}, {}
    for number, entry in _numbered_entries(text):
        if "\0" in entry.original.string:
            raise SettingsError(f"{_line(number)} is in another encoding. Save .env as UTF-8.")
        if entry.key is None or entry.value is None:
            raise SettingsError(
                f"{_line(number)} is not a setting. Write NAME=value on one line, "
                "close any quotes, or start the line with #."
            )
        name, value = entry.key.lower(), _unquoted(entry.value)
        if name not in OwnerSettings.model_fields:
            strangers[name] = number
        elif not value.isprintable():
            raise SettingsError(
                f"{_line(number)}: {name.upper()} holds a character that cannot be read. "
                "Type it again, with / for \\ in a path, and save .env as UTF-8."
            )
        elif value:
            saved[name] = number, value
    # Other programs may share the file, so only a near miss of an unset setting is an error.
    for name, number in strangers.items():
        for meant in difflib.get_close_matches(name, OwnerSettings.model_fields, n=1, cutoff=0.85):
            if meant not in saved and meant.upper() not in os.environ:
                raise SettingsError(
                    f"{_line(number)} names no setting. Write {meant.upper()}, or remove the line."
                )
    return saved


def _text_of(path: Path) -> str:
    """UTF-8 or UTF-16. No code page is guessed, as a misread path would name another database."""
    if not path.is_file():
        return ""
    try:
        text = path.read_text(json.detect_encoding(path.read_bytes()), "surrogateescape")
    except UnicodeError:
        raise SettingsError(".env is in two encodings, or cut short. Save it as UTF-8.") from None
    return re.sub("[\ufeff\x1a]", "", text)


def _numbered_entries(text: str) -> Iterator[tuple[int, Binding]]:
    """Line by line, so that a quote left open cannot swallow the settings below it."""
    for number, line in enumerate(text.split("\n"), start=1):
        for entry in parse_stream(io.StringIO(line)):
            if entry.key or entry.error:
                yield number, entry


def _line(number: int) -> str:
    return f"Line {number} of .env"


def _unquoted(text: str) -> str:
    text = text.strip().strip("\u200b")
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in QUOTES else text
