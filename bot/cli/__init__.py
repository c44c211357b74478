"""The `pubdice` command. Each part is imported when it runs, so `verify` never loads discord.py."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.cli import odds, play
from bot.config import SettingsError, load_settings
from storage.database import Unavailable, Unusable

FAILED, BAD_USAGE, INTERRUPTED = 1, 2, 130
_OPENSKILL = "6.2"


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return _dispatch(arguments)
    except (SettingsError, Unusable) as error:
        print(error, file=sys.stderr)
        return BAD_USAGE
    except Unavailable as error:
        print(f"The database is out of reach or full: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("pubdice", description="Pub dice games for Discord.")
    parser.add_argument("--version", action="version", version=f"pubdice {version('pubdice')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the bot")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord account")
    demo.add_argument("--port", type=int, default=0, help="on loopback (default: any free one)")
    commands.add_parser("setup", help="make the Discord application and write .env")
    check = commands.add_parser("check", help="audit the database: every token and every game")
    check.add_argument("--rebuild", action="store_true", help="first recount the leaderboards")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="(default: a dated name)")
    copy = commands.add_parser("copy", help="move a database between SQLite and PostgreSQL")
    copy.add_argument("source", nargs="?", help="a path or URL (default: DATABASE_URL)")
    copy.add_argument("target", help="a path or URL of an empty database")
    odds.add_arguments(commands.add_parser("odds", help="the odds and best move of a position"))
    play.add_arguments(commands.add_parser("play", help="play a game in this terminal"))
    verify = commands.add_parser("verify", help="check a game's record from /verify")
    verify.add_argument("file", type=Path)
    return parser


def _check_openskill() -> None:
    """An environment can outlive an update, and wrong ratings would be stored without an error."""
    found = version("openskill")
    if not found.startswith(f"{_OPENSKILL}."):
        raise SettingsError(
            f"pubdice needs openskill {_OPENSKILL}, because others give other ratings, and this "
            f'is {found}. In its environment, type: pip install "openskill=={_OPENSKILL}.*"'
        )


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command in ("run", "check", "copy"):
        _check_openskill()
    match arguments.command:
        case "run":
            from bot.cli.run import run

            return asyncio.run(run(load_settings()))
        case "demo":
            from bot.cli.demo import demo

            return demo(arguments.port)
        case "setup":
            from bot.cli.setup import setup

            return setup()
        case "check":
            from bot.cli.check import check

            return asyncio.run(check(load_settings().database_url, rebuild=arguments.rebuild))
        case "backup":
            from bot.cli.backup import backup

            return asyncio.run(backup(load_settings().database_url, arguments.file))
        case "copy":
            from bot.cli.check import copy_and_check

            source = arguments.source or load_settings().database_url
            return asyncio.run(copy_and_check(source, arguments.target))
        case "verify":
            from bot.cli.verify import verify

            return verify(arguments.file)
        case "play":
            return play.play(arguments)
        case _:
            return odds.odds(arguments)
