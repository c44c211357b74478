"""`pubdice player export|erase USER_ID`, for people who can no longer ask in Discord."""

import io
import sys
from contextlib import aclosing

from bot.cli import _copies, _progress
from bot.kinds import new_context
from bot.me import personal_data
from bot.ops.backup_folders import BackupFolders
from bot.visitor import Place, Visitor
from rules.refusal import Refusal
from storage.database.engines import as_guest
from storage.me import erasures, personal


async def export(url: str, user_id: int) -> int:
    """JSON on standard output: what `/me export` gives in each server, with no limit of size."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    async with as_guest(url) as database, database.read() as tx:
        with _progress.reported() as progress:
            progress("Looking through every server")
            playing = await personal.servers_of(tx, user_id)
            erased = await erasures.servers_of(tx, user_id)
        print(f'{{"user_id": "{user_id}", "servers": [')
        for index, server in enumerate(sorted({*playing, *erased})):
            sys.stdout.write("," if index else "")
            async with aclosing(
                personal_data.as_json(new_context(database), tx, _visitor(server, user_id))
            ) as pieces:
                async for piece in pieces:
                    sys.stdout.write(piece)
        print("]}")
    if not (playing or erased):
        print(f"Nothing is stored about user {user_id}.", file=sys.stderr)
    return 0


async def erase(url: str, user_id: int, folders: BackupFolders | None = None) -> int:
    """0 once they are a player nowhere, and 1 if a seat or a bet is in the way."""
    left = 0
    async with as_guest(url) as database:
        async with database.read() as tx:
            playing = await personal.servers_of(tx, user_id)
        for server in playing:
            try:
                await personal_data.erase(new_context(database), _visitor(server, user_id))
                print(f"Server {server}: erased.")
            except Refusal:
                left += 1
                print(f"Server {server}: not erased, as they have a seat or a bet there.")
    if left:
        print("Type this again once those games are over. With the bot running, idle ones end.")
    elif playing:
        print("Backups that were made before now still hold their data.")
    else:
        print(f"No server has a player with the id {user_id}, so nothing was erased.")
    _copies.name_each(folders or BackupFolders(url))
    return 1 if left else 0


def _visitor(server: int, user_id: int) -> Visitor:
    return Visitor(user_id, "", Place(server, 0), 0)
