"""`pubdice setup`: from no application to a checked token in .env and the links that install it."""

import asyncio
import getpass
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.cli._installing import how_to_play_in_chats
from bot.cli._trouble import TROUBLE, explain
from bot.client.invite import invite_link, set_up_add_app
from bot.config import ENV_FILE, clean_token, save_setting

TRIES = 3
PATIENCE_SECONDS = 20
STEPS = """\
pubdice needs a Discord application of its own.

1. Open https://discord.com/developers/applications and press New Application.
2. Name it, then open its Bot page. Leave the privileged intents off.
3. Press Reset Token and copy the token. Keep it secret: it is the bot's password.
"""


class SetupError(Exception):
    """Why no token was saved."""


def setup() -> int:
    try:
        print(STEPS)
        token, application = _working_token()
        _save(token)
        print(f"Discord accepted the token, and it is saved in {ENV_FILE.absolute()}.")
        application = asyncio.run(_mend_add_app(token)) or application
    except SetupError as error:
        print(f"{error} Nothing changed; run `pubdice setup` again.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nSetup was stopped.", file=sys.stderr)
        return 130
    print(f"\n4. Invite the bot to your server: {invite_link(application.id)}")
    print(f"   {how_to_play_in_chats(application)}")
    print("5. Start it with `python run.py`, or `pubdice run` if you installed it.")
    if os.environ.get("DISCORD_TOKEN", "") not in ("", token):
        print("\nThe environment holds another DISCORD_TOKEN, which wins. Unset it first.")
    return 0


def _working_token() -> tuple[str, discord.AppInfo]:
    for _ in range(TRIES):
        try:
            token = clean_token(_ask())
        except ValueError:
            print("That is not a token: a token is one long word.", file=sys.stderr)
            continue
        try:
            return token, asyncio.run(_application_of(token))
        except discord.LoginFailure:
            print(
                "Discord rejected that token. It is not the client secret or the public key.",
                file=sys.stderr,
            )
        except TROUBLE as error:
            raise SetupError(explain(error)) from None
    raise SetupError("No token worked: press Reset Token on the Bot page for a new one.")


def _ask() -> str:
    try:
        if sys.stdin.isatty():
            return getpass.getpass("Paste the token (it will not show) and press Enter: ")
        return input()
    except EOFError:
        raise SetupError("No working token was given.") from None


@asynccontextmanager
async def _logged_in(token: str) -> AsyncIterator[discord.AppInfo]:
    async with (
        asyncio.timeout(PATIENCE_SECONDS),
        discord.Client(intents=discord.Intents.none()) as client,
    ):
        await client.login(token)
        yield client.application or await client.application_info()


async def _application_of(token: str) -> discord.AppInfo:
    async with _logged_in(token) as application:
        return application


async def _mend_add_app(token: str) -> discord.AppInfo | None:
    """The application as it now is. The invite link works either way, so failing stops nothing."""
    try:
        async with _logged_in(token) as application:
            mended = await set_up_add_app(application)
    except (*TROUBLE, discord.LoginFailure) as error:
        print(
            "Add App, on the bot's profile, could not be set up, so use the link below.",
            explain(error),
        )
        return None
    if mended.custom_install_url:
        print("Add App, on the bot's profile, still uses your own link.")
    else:
        print("Add App, on the bot's profile, now adds the bot to a server or to a person's apps.")
    return mended


def _save(token: str) -> None:
    try:
        save_setting(ENV_FILE, "DISCORD_TOKEN", token)
    except OSError as error:
        raise SetupError(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from None
