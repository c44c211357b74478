"""Reading and writing one cup. `bot.cups.changes` is the only way in which one changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.cups import Cup, Entry, Match, Phase, Stage, actions, due_at, stakes
from rules.dice import DerivedDice
from storage import players, servers
from storage.badges import rows as badges
from storage.cups._codec import decode_action, decode_cup, encode_action, encode_cup
from storage.database import StorageError, Transaction
from storage.live_messages import FALLS_BEHIND, REDRAW_AFTER
from storage.players import Person
from storage.servers import ServerSettings
from storage.tables import decode_dice

KIND = "cups"
WRITTEN_OFF = "written-off"
THE_CUP = "server_id = ? AND number = ?"


@dataclass(frozen=True)
class StoredCup:
    """A cup as it stands in a channel: all that is needed to run it and to draw it."""

    server: int
    channel: int
    parent: int | None
    cup: Cup
    dice: DerivedDice
    people: Mapping[int, Person]
    settings: ServerSettings
    can_attach: bool = True
    message: int | None = None
    owed: float = 0
    failed_redraws: int = 0
    threads: Mapping[int, int] = field(default_factory=dict)
    """By match."""
    new_badges: tuple[badges.Earned, ...] = ()

    @property
    def number(self) -> int:
        return self.cup.number

    @property
    def version(self) -> int:
        return self.cup.version

    def channel_of(self, match: int) -> int:
        return self.threads.get(match, self.channel)

    def threads_left_for(self, match: Match) -> list[int]:
        """Those whose matches are all decided. The ones that its players have just left lead."""
        held = [(self.threads[m.number], m) for m in self.cup.matches if m.number in self.threads]
        in_use = {thread for thread, other in held if other.stage is not Stage.DECIDED}
        held.sort(key=lambda each: each[1] not in self.cup.feeders(match))
        return [*dict.fromkeys(thread for thread, _ in held if thread not in in_use)]


async def load(tx: Transaction, server: int, number: int) -> StoredCup | None:
    row = await tx.row(
        "SELECT channel_id, parent_id, state, secret, can_attach, message_id, owed, failed_redraws "
        f"FROM cups WHERE {THE_CUP} AND phase <> ?",
        *(server, number, WRITTEN_OFF),
    )
    if row is None:
        return None
    channel, parent, state, secret, can_attach, message, owed, failures = row
    cup = decode_cup(state)
    threads = await tx.rows(
        "SELECT match_number, thread_id FROM cup_matches "
        "WHERE server_id = ? AND cup = ? AND thread_id IS NOT NULL",
        *(server, number),
    )
    return StoredCup(
        server,
        channel,
        parent,
        cup,
        decode_dice(secret),
        await players.numbered(tx, server, {cup.host, *cup.players}),
        await servers.settings(tx, server),
        bool(can_attach),
        message,
        owed,
        failures,
        {found[0]: found[1] for found in threads},
        () if cup.is_open else await badges.new_at(tx, server, f"cup:{number}"),
    )


async def log(tx: Transaction, server: int, number: int) -> list[Entry]:
    found = await tx.rows(
        "SELECT action, at FROM cup_moves WHERE server_id = ? AND cup = ? ORDER BY version",
        *(server, number),
    )
    return [Entry(decode_action(action), at) for action, at in found]


async def at_table(tx: Transaction, server: int, table: int) -> int | None:
    """The number of the cup whose match is at this open table."""
    sql = "SELECT cup FROM cup_matches WHERE server_id = ? AND open_table = ?"
    number: int | None = await tx.value(sql, server, table)
    return number


async def create(tx: Transaction, stored: StoredCup, opening: actions.Open, now: float) -> None:
    cup = stored.cup
    await tx.run(
        """
        INSERT INTO cups (server_id, number, channel_id, parent_id, can_attach, host, phase,
                          version, due_at, unseen_since, redraw_at, secret, state)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        *(stored.server, cup.number, stored.channel, stored.parent, int(stored.can_attach)),
        *(cup.host, cup.phase.value, cup.version, due_at(cup), now, now + REDRAW_AFTER),
        *(stored.dice.secret.hex(), encode_cup(cup)),
    )
    await _log(tx, stored, opening, now)


async def save(
    tx: Transaction, before: StoredCup, cup: Cup, action: actions.Action, now: float
) -> StoredCup:
    """Write the next version of a cup, and the action that made it."""
    after = replace(before, cup=cup, owed=0)
    changed = await tx.run(
        f"""
        UPDATE cups SET version = ?, phase = ?, state = ?, closed_at = ?, due_at = ?, owed = 0,
            can_attach = ?, {FALLS_BEHIND}
        WHERE {THE_CUP} AND version = ?
        """,
        *(cup.version, cup.phase.value, encode_cup(cup), None if cup.is_open else now),
        *(now if cup.queue else due_at(cup), int(after.can_attach), now, now + REDRAW_AFTER),
        *(after.server, cup.number, before.version),
    )
    if not changed:
        raise StorageError(f"Cup {cup.number} changed while it was locked.")
    await _log(tx, after, action, now)
    await _save_entries(tx, after.server, before.cup, cup)
    await _save_tables(tx, after.server, before.cup, cup)
    return after


async def note_thread(
    tx: Transaction, stored: StoredCup, match: int, thread: int | None
) -> StoredCup:
    await tx.run(
        "INSERT INTO cup_matches (server_id, cup, match_number, thread_id) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (server_id, cup, match_number) DO UPDATE SET thread_id = excluded.thread_id",
        *(stored.server, stored.number, match, thread),
    )
    threads = {**stored.threads, match: thread}
    return replace(stored, threads={number: id_ for number, id_ in threads.items() if id_})


async def rest_until(tx: Transaction, server: int, number: int, time: float | None) -> None:
    """Say when the clock is next to look at it. It is owed nothing more."""
    await tx.run(f"UPDATE cups SET due_at = ?, owed = 0 WHERE {THE_CUP}", time, server, number)


async def replace_secret(tx: Transaction, server: int, number: int, secret: bytes) -> None:
    await tx.run(f"UPDATE cups SET secret = ? WHERE {THE_CUP}", secret.hex(), server, number)


async def write_off(tx: Transaction, server: int, number: int, now: float) -> bool:
    """End a cup without reading its state. False if it had ended already."""
    await tx.run(
        "UPDATE cup_matches SET open_table = NULL WHERE server_id = ? AND cup = ?", server, number
    )
    changed = await tx.run(
        "UPDATE cups SET phase = ?, closed_at = ?, due_at = NULL, unseen_since = NULL, "
        f"redraw_at = NULL, failed_redraws = 0 WHERE {THE_CUP} AND closed_at IS NULL",
        *(WRITTEN_OFF, now, server, number),
    )
    return bool(changed)


def entries_of(cup: Cup) -> dict[int, tuple[int | None, int | None]]:
    """Each entrant's place and prize. Only a champion who has played is first."""
    if cup.phase is not Phase.SETTLED:
        return dict.fromkeys(cup.players, (None, None))
    return {
        player: (place if place > 1 or player == cup.champion else None, cup.prizes.get(player, 0))
        for player, place in stakes.places(cup).items()
    }


async def _save_entries(tx: Transaction, server: int, before: Cup, after: Cup) -> None:
    was, now = entries_of(before), entries_of(after)
    for player in was.keys() - now.keys():
        await tx.run(
            "DELETE FROM cup_entries WHERE server_id = ? AND cup = ? AND player = ?",
            *(server, after.number, player),
        )
    if changed := [(player, *entry) for player, entry in now.items() if was.get(player) != entry]:
        await tx.run_many(
            "INSERT INTO cup_entries (server_id, cup, player, place, prize) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (server_id, cup, player) "
            "DO UPDATE SET place = excluded.place, prize = excluded.prize",
            [(server, after.number, *entry) for entry in changed],
        )


async def _save_tables(tx: Transaction, server: int, before: Cup, after: Cup) -> None:
    was = {match.number: match.table for match in before.matches}
    for match in after.matches:
        if match.table != was.get(match.number):
            await tx.run(
                "INSERT INTO cup_matches (server_id, cup, match_number, open_table) "
                "VALUES (?, ?, ?, ?) ON CONFLICT (server_id, cup, match_number) "
                "DO UPDATE SET open_table = excluded.open_table",
                *(server, after.number, match.number, match.table),
            )


async def _log(
    tx: Transaction, stored: StoredCup, action: actions.Open | actions.Action, now: float
) -> None:
    player = action.host if isinstance(action, actions.Open) else getattr(action, "player", None)
    await tx.run(
        "INSERT INTO cup_moves (server_id, cup, version, player, action, at) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        *(stored.server, stored.number, stored.version, player, encode_action(action), now),
    )
