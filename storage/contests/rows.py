"""A contest's own row and its log, whatever its kind."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.contest import Entry, Reducer, S
from rules.dice import DerivedDice
from storage import bulk
from storage.contests.codec import Codec, decode_dice
from storage.database import Row, Transaction
from storage.due import DueRows
from storage.due.live_messages import FALLS_BEHIND, REDRAW_AFTER
from storage.players import Person
from storage.servers import ServerSettings, decode_settings
from storage.sql import marks

WRITTEN_OFF = "written-off"
"""The phase of a contest that was too damaged to be called off by its rules."""
THE_ROW = "server_id = ? AND number = ?"
COLUMNS = (
    "server_id, channel_id, secret, settings, can_attach, message_id, owed, unseen_since, "
    "failed_redraws, state"
)
"""What `Rows.read` takes. A kind's own query selects these first, joined with `servers`."""


@dataclass(frozen=True, kw_only=True)
class Stored(Generic[S]):
    """A contest as it stands in a channel: all that is needed to run it."""

    server: int
    channel: int
    state: S
    dice: DerivedDice
    """Holds the secret, which nobody may see while it is in use."""
    settings: ServerSettings
    people: Mapping[int, Person] = field(default_factory=dict)
    can_attach: bool = True
    message: int | None = None
    owed: float = 0
    """Seconds to give back to the players before anything else happens."""
    lags: bool = True
    """Whether the message may be behind the state."""
    failed_redraws: int = 0

    @property
    def number(self) -> int:
        return self.state.number

    @property
    def version(self) -> int:
        return self.state.version

    def person_of(self, user_id: int) -> Person | None:
        return next((person for person in self.people.values() if person.user_id == user_id), None)


@dataclass(frozen=True, kw_only=True)
class Rows(Generic[S]):
    """Where one kind is kept. The conditions are SQL, about its own columns."""

    name: str
    """Its SQL table, and its name among the kinds of live message."""
    noun: str
    log_table: str
    log_column: str
    """The one that holds a contest's number."""
    accounts: Mapping[str, str]
    """What the audit calls each of its kinds of account."""
    reducer: Reducer[S, Any, Any]
    codec: Codec[S]
    secret_in_use: str
    timed: str
    """Which running ones have somebody's time at stake, rather than a moment in the calendar."""
    needs_a_look: str
    """After an outage: which may be owed less than all of it, and must ask their rules at once."""
    is_hurried: bool = False
    """Whether a message that is merely late earns time back, as one that Discord refuses does."""
    changes_unattended: bool = False
    """Whether it often changes with no press there to redraw it, which the clock then does."""
    can_be_woken: bool = False
    """Whether something outside its state can bring its `due_at` forward."""
    remembers: int = 0
    """How many of the latest states to keep by their text, so that `read` need not decode them.

    Only for a kind whose whole state is in that text.
    """
    _written: dict[str, S] = field(default_factory=dict, init=False)

    def deadlines(self, *, only_if_shown: bool) -> DueRows:
        return DueRows(self.name, condition="failed_redraws = 0" if only_if_shown else "TRUE")

    def read(self, row: Row) -> dict[str, Any]:
        """The fields of `Stored`, from a row that begins with `COLUMNS`."""
        server, channel, secret, settings, attach, message, owed, unseen, failed, state, *_ = row
        return {
            "server": server,
            "channel": channel,
            "state": self._written.pop(state, None) or self.codec.decode_state(state),
            "dice": decode_dice(secret),
            "settings": decode_settings(settings),
            "can_attach": bool(attach),
            "message": message,
            "owed": owed,
            "lags": unseen is not None,
            "failed_redraws": failed,
        }

    async def row(self, tx: Transaction, server: int, number: int, own_column: str) -> Row | None:
        """The state of one that was written off still says that it is running, so it has none."""
        return await tx.row(
            f"SELECT {COLUMNS}, {own_column} FROM {self.name} "
            f"JOIN servers ON servers.id = server_id WHERE {THE_ROW} AND phase <> ?",
            *(server, number, WRITTEN_OFF),
        )

    async def log(self, tx: Transaction, server: int, number: int) -> list[Entry]:
        rows = await tx.rows(
            f"SELECT action, at FROM {self.log_table} "
            f"WHERE server_id = ? AND {self.log_column} = ? ORDER BY version",
            *(server, number),
        )
        return [Entry(self.codec.decode_action(action), at) for action, at in rows]

    async def actions_of(
        self, tx: Transaction, server: int, player: int, entries: str = "", columns: str = "NULL"
    ) -> AsyncIterator[list[Row]]:
        """Pages of number, action and time, and of these columns of the player's entry.

        No secret or state is read, so no dice can be foreseen from an export.
        """
        key, after = self.log_column, (0, -1)
        joined = entries and f"LEFT JOIN {entries} USING (server_id, {key}, player)"
        while rows := await tx.rows(
            f"SELECT version, {key}, action, at, {columns} FROM {self.log_table} {joined} "
            f"WHERE server_id = ? AND player = ? AND ({key}, version) > (?, ?) "
            f"ORDER BY {key}, version LIMIT ?",
            *(server, player, *after, bulk.PAGE),
        ):
            yield [tuple(row)[1:] for row in rows]
            after = rows[-1][1], rows[-1][0]

    async def create(
        self,
        tx: Transaction,
        stored: Stored[S],
        opening: object,
        own: Mapping[str, object],
        now: float,
    ) -> None:
        """`own` are the columns that only this kind has. Its state was opened at `now`."""
        columns = {
            "server_id": stored.server,
            "number": stored.number,
            "channel_id": stored.channel,
            "version": stored.version,
            "secret": stored.dice.secret.hex(),
            "unseen_since": now,
            "redraw_at": now + REDRAW_AFTER,
            **self._changing(stored, now),
            **own,
        }
        await tx.run(
            f"INSERT INTO {self.name} ({', '.join(columns)}) VALUES ({marks(columns)})",
            *columns.values(),
        )
        await self._append(tx, stored, opening, now)

    async def save(self, tx: Transaction, after: Stored[S], action: object, now: float) -> None:
        """Write its next version, and the action that made it.

        If the row is not at the version before, the null raises `Violation`, at no round trip.
        """
        columns = self._changing(after, now)
        pressed = not self.changes_unattended or self.reducer.presser(action)
        redraw_at = now + REDRAW_AFTER if pressed else now
        await tx.run_soon(
            f"UPDATE {self.name} SET version = CASE WHEN version = ? THEN version + 1 END, "
            f"{' = ?, '.join(columns)} = ?, owed = 0, {FALLS_BEHIND} WHERE {THE_ROW}",
            *(after.version - 1, *columns.values(), now, redraw_at, after.server, after.number),
        )
        await self._append(tx, after, action, now)

    async def rest_until(
        self, tx: Transaction, server: int, number: int, time: float | None
    ) -> None:
        """Say when the clock is next to look at it. It is owed nothing more."""
        sql = f"UPDATE {self.name} SET due_at = ?, owed = 0 WHERE {THE_ROW}"
        await tx.run(sql, time, server, number)

    async def replace_secrets(
        self, tx: Transaction, before: Stored[S], secrets: Sequence[bytes]
    ) -> None:
        """Nobody has acted, so it is still owed the time that it was."""
        await tx.run(
            f"UPDATE {self.name} SET secret = ?, owed = ?, due_at = due_at + ? WHERE {THE_ROW}",
            *(",".join(map(bytes.hex, secrets)), before.owed, before.owed),
            *(before.server, before.number),
        )

    async def write_off(self, tx: Transaction, server: int, number: int, now: float) -> bool:
        """End it without reading its state. False if it had ended already."""
        changed = await tx.run(
            f"UPDATE {self.name} SET phase = ?, closed_at = ?, due_at = NULL, unseen_since = NULL, "
            f"redraw_at = NULL, failed_redraws = 0 WHERE {THE_ROW} AND closed_at IS NULL",
            *(WRITTEN_OFF, now, server, number),
        )
        return bool(changed)

    def _changing(self, stored: Stored[S], now: float) -> dict[str, object]:
        state, text = stored.state, self.codec.encode_state(stored.state)
        self._written[text] = state
        if len(self._written) > self.remembers:
            del self._written[next(iter(self._written))]
        return {
            "phase": state.phase.value,
            "state": text,
            "closed_at": None if state.is_running else now,
            "due_at": self.reducer.due_at(state),
            "can_attach": int(stored.can_attach),
            "changed_at": now,
        }

    async def _append(self, tx: Transaction, stored: Stored[S], action: object, now: float) -> None:
        await tx.run_soon(
            f"INSERT INTO {self.log_table} "
            f"(server_id, {self.log_column}, version, action, at, player) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(stored.server, stored.number, stored.version, self.codec.encode_action(action), now),
            self.reducer.presser(action),
        )
