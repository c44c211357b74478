"""Why talking to Discord failed, and what the bot's owner can do about it."""

import math
import os
import ssl
import sys

import aiohttp
import discord

from bot.client.undelivered import UNDELIVERED

TROUBLE = (*UNDELIVERED, discord.GatewayNotFound)

_NOT_YET_VALID, _EXPIRED = 9, 10  # OpenSSL's codes
_TOO_MANY_NEW_COMMANDS = 30034


def explain(error: Exception) -> str:
    """One line. It never holds a network error's own text, which can include a token."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _bad_certificate(error.certificate_error)
    if isinstance(error, discord.RateLimited):
        seconds = math.ceil(error.retry_after)
        return f"Discord is limiting this bot's requests (error 429). Wait {seconds:,} seconds."
    if not isinstance(error, discord.HTTPException):
        return f"Cannot reach Discord ({type(error).__name__}). Check this machine's network."
    if error.status >= 500:
        return (
            f"Discord is having trouble, and answered with error {error.status}. "
            "See https://discordstatus.com and wait."
        )
    if _was_a_sync(error):
        return f"Discord refused the slash commands: {_answer(error)}. {_sync_advice(error)}"
    if error.status == 429:
        return "Discord is limiting requests from this machine's address (error 429). Wait an hour."
    return f"Discord refused a request: {_answer(error)}."


def _answer(error: discord.HTTPException) -> str:
    status = f"error {error.status}" + (f", code {error.code}" if error.code else "")
    return f"{' '.join(error.text.split())[:600].rstrip('.')} ({status})".lstrip()


def _was_a_sync(error: discord.HTTPException) -> bool:
    response = error.response
    return isinstance(response, aiohttp.ClientResponse) and response.url.name == "commands"


def _sync_advice(error: discord.HTTPException) -> str:
    if error.code == _TOO_MANY_NEW_COMMANDS or error.status == 429:
        return "They have been changed too often. Wait a day."
    if "entry point" in error.text.lower():
        return "Turn Activities off for this application in Discord's developer portal."
    if isinstance(error, discord.app_commands.CommandSyncFailure):
        return "The fault is in pubdice's commands. Update pubdice, or report this line."
    return "Look for a warning on the application's page in Discord's developer portal."


def _bad_certificate(error: Exception) -> str:
    if not _has_root_certificates():
        cure = (
            "Open Install Certificates.command, in Python's folder under Applications"
            if sys.platform == "darwin"
            else "Install your system's ca-certificates package"
        )
        return (
            "This Python has no root certificates, so it cannot check that it is talking to "
            f"Discord. {cure}, or set SSL_CERT_FILE in the environment to a file of them."
        )
    if getattr(error, "verify_code", None) in (_NOT_YET_VALID, _EXPIRED):
        return "Discord's certificate is out of date by this machine's clock. Check the date."
    return (
        f"Python does not trust the certificate given as Discord's "
        f"({getattr(error, 'verify_message', 'no reason given')}). If a proxy or an antivirus "
        "inspects this machine's traffic, set SSL_CERT_FILE in the environment to its root "
        "certificate. Otherwise update this machine's root certificates."
    )


def _has_root_certificates() -> bool:
    # Those in a folder are loaded only when they are needed, so they are not counted.
    folder = ssl.get_default_verify_paths().capath
    loaded = ssl.create_default_context().cert_store_stats()["x509_ca"]
    return bool(loaded or (folder and os.listdir(folder)))
