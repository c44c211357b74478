"""`pubdice player export|erase USER_ID`, for people who can no longer ask in Discord."""

import io
import sys
from contextlib import aclosing

from bot.cli import _copies, _progress
from bot.kinds import new_context
from bot.me import everywhere
from bot.me.everywhere import Outcome
from bot.ops.backup_folders import BackupFolders
from rules import pubs
from storage.database.engines import as_guest

_IN_WORDS = {
    Outcome.ERASED: "erased",
    Outcome.STILL_BARRED: "erased. Their bar stands",
    Outcome.STAKED: "not erased, as they have a seat or a bet there",
    Outcome.FAILED: "perhaps not erased, as the database failed. Type this again",
}


async def export(url: str, user_id: int) -> int:
    """JSON on standard output: what `/me export` gives in each pub, with no limit of size."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    async with as_guest(url) as database:
        context = new_context(database)
        with _progress.reported() as progress:
            progress("Looking through every server")
            servers = await everywhere.pubs_knowing(context, user_id)
        async with aclosing(everywhere.as_json(context, user_id, servers)) as pieces:
            async for piece in pieces:
                sys.stdout.write(piece)
    if not servers:
        print(f"Nothing is stored about user {user_id}.", file=sys.stderr)
    return 0


async def erase(url: str, user_id: int, folders: BackupFolders | None = None) -> int:
    """0 once they are a player nowhere, and 1 if something is in the way."""
    async with as_guest(url) as database:
        outcomes = await everywhere.erase(new_context(database), user_id)
    for server, outcome in outcomes.items():
        print(f"{pubs.label(server)}: {_IN_WORDS[outcome]}.")
    left = {Outcome.STAKED, Outcome.FAILED}.intersection(outcomes.values())
    if Outcome.STAKED in left:
        print("Type this again once those games are over. With the bot running, idle ones end.")
    elif outcomes:
        print("Backups that were made before now still hold their data.")
    else:
        print(f"No server or chat has a player with the id {user_id}, so nothing was erased.")
    _copies.name_each(folders or BackupFolders(url))
    return 1 if left else 0
