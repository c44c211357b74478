"""Reads the command line. Each part is imported when it runs, so `verify` never loads discord."""

import argparse
import asyncio
import os
import re
import sys
from collections.abc import Coroutine, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.cli import odds, play
from bot.config import SettingsError, load_settings
from storage.database import Unavailable, Unreachable, Unusable

if TYPE_CHECKING:
    from bot.ops.backup_folders import BackupFolders

FAILED, BAD_USAGE, INTERRUPTED = 1, 2, 130
_OPENSKILL = "6.2"


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return _dispatch(arguments)
    except Unreachable as error:  # no setting need be wrong, so a supervisor should try again
        print(error, file=sys.stderr)
        return FAILED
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
    demo.add_argument("--language", default="en", help="such as es or pt-BR (default: en)")
    commands.add_parser("setup", help="make the Discord application and write .env")
    check = commands.add_parser("check", help="audit the database: every token and every game")
    check.add_argument("file", nargs="?", type=Path, help="a backup to audit in its place")
    check.add_argument("--rebuild", action="store_true", help="first recount the leaderboards")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", help="or a folder/ (default: a dated name)")
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path)
    player = commands.add_parser("player", help="export or erase a person's data in every server")
    player.add_argument("action", choices=("export", "erase"))
    player.add_argument("user_id", type=_user_id, metavar="USER_ID")
    copy = commands.add_parser("copy", help="move a database between SQLite and PostgreSQL")
    copy.add_argument("source", nargs="?", help="a path or URL (default: DATABASE_URL)")
    copy.add_argument("target", help="a path or URL of an empty database")
    odds.add_arguments(commands.add_parser("odds", help="the odds and best move of a position"))
    play.add_arguments(commands.add_parser("play", help="play a game in this terminal"))
    verify = commands.add_parser("verify", help="check a game's record from /verify")
    verify.add_argument("file", type=Path)
    return parser


def _user_id(typed: str) -> int:
    found = re.fullmatch(r"(?:<@!?)?([0-9]{1,19})>?", typed.strip())
    if not found or not 0 < int(found[1]) < 2**63:
        raise argparse.ArgumentTypeError(
            "give the number from Copy User ID, which Discord shows in Developer Mode"
        )
    return int(found[1])


def _check_openskill() -> None:
    """An environment can outlive an update, and wrong ratings would be stored without an error."""
    found = version("openskill")
    if not found.startswith(f"{_OPENSKILL}."):
        raise SettingsError(
            f"pubdice needs openskill {_OPENSKILL}, because others give other ratings, and this "
            f'is {found}. In its environment, type: pip install "openskill=={_OPENSKILL}.*"'
        )


def _folders() -> "BackupFolders":
    from bot.ops.backup_folders import BackupFolders

    settings = load_settings()
    return BackupFolders(settings.database_url, settings.backup_dir)


def _complete(command: Coroutine[Any, Any, int]) -> int:
    if sys.platform == "win32":
        new_loop = asyncio.SelectorEventLoop  # psycopg cannot use Windows's default
    else:
        from uvloop import new_event_loop as new_loop
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(command)


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command in ("run", "check", "copy", "restore"):
        _check_openskill()
    match arguments.command:
        case "run":
            from bot.cli.run import run

            return _complete(run(load_settings()))
        case "demo":
            from bot.cli.demo import demo

            return demo(arguments.port, arguments.language)
        case "setup":
            from bot.cli.setup import setup

            return setup()
        case "check" if arguments.file:
            from bot.cli.check import check_backup

            if arguments.rebuild:
                raise SettingsError("A backup is never changed. Leave out --rebuild, or the file.")
            return _complete(check_backup(arguments.file))
        case "check":
            from bot.cli.check import check

            folders = _folders()
            return _complete(check(folders.url, folders, rebuild=arguments.rebuild))
        case "backup":
            from bot.cli.backup import backup
            from storage.database.backup import make_folder

            url, target = load_settings().database_url, Path(arguments.file or ".")
            if (arguments.file or "").endswith(("/", os.sep)):  # `Path` drops that sign
                make_folder(target)
            return _complete(backup(url, target))
        case "restore":
            from bot.cli.restore import restore

            folders = _folders()
            return _complete(restore(folders.url, arguments.file, folders.aside))
        case "player":
            from bot.cli import player

            folders = _folders()
            if arguments.action == "export":
                return _complete(player.export(folders.url, arguments.user_id))
            return _complete(player.erase(folders.url, arguments.user_id, folders))
        case "copy":
            from bot.cli.check import copy_and_check

            source = arguments.source or load_settings().database_url
            return _complete(copy_and_check(source, arguments.target))
        case "verify":
            from bot.cli.verify import verify

            return verify(arguments.file)
        case "play":
            return play.play(arguments)
        case _:
            return odds.odds(arguments)
