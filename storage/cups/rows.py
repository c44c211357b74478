"""Reading a cup, and writing its entries and its matches."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import get_args

from rules.cups import REDUCER, Cup, Match, Phase, Stage, actions, stakes
from storage import players
from storage.contests.codec import of_dataclasses
from storage.contests.rows import Rows, Stored
from storage.database import Transaction
from storage.trophies.badges import rows as badges

ROWS = Rows(
    name="cups",
    noun="cup",
    log_table="cup_moves",
    log_column="cup",
    accounts={stakes.ACCOUNT_KIND: "the account of cup"},
    reducer=REDUCER,
    codec=of_dataclasses(Cup, (actions.Open, *get_args(actions.Action))),
    secret_in_use="phase = 'entries'",
    timed="phase = 'entries'",
    needs_a_look="TRUE",
    can_be_woken=True,
)
KIND = ROWS.name


@dataclass(frozen=True, kw_only=True)
class StoredCup(Stored[Cup]):
    parent: int | None
    """Set if the channel is itself a thread."""
    threads: Mapping[int, int] = field(default_factory=dict)
    """By match."""
    new_badges: tuple[badges.Earned, ...] = ()

    @property
    def cup(self) -> Cup:
        return self.state

    def channel_of(self, match: int) -> int:
        return self.threads.get(match, self.channel)

    def threads_left_for(self, match: Match) -> list[int]:
        """Those whose matches are all decided. The ones that its players have just left lead."""
        held = [(self.threads[m.number], m) for m in self.cup.matches if m.number in self.threads]
        in_use = {thread for thread, other in held if other.stage is not Stage.DECIDED}
        held.sort(key=lambda each: each[1] not in self.cup.feeders(match))
        return [*dict.fromkeys(thread for thread, _ in held if thread not in in_use)]


async def load(tx: Transaction, server: int, number: int) -> StoredCup | None:
    if (row := await ROWS.row(tx, server, number, "parent_id")) is None:
        return None
    fields = ROWS.read(row)
    cup: Cup = fields["state"]
    threads = await tx.rows(
        "SELECT match_number, thread_id FROM cup_matches "
        "WHERE server_id = ? AND cup = ? AND thread_id IS NOT NULL",
        *(server, number),
    )
    return StoredCup(
        **fields,
        parent=row[-1],
        people=await players.numbered(tx, server, {cup.host, *cup.players}),
        threads={found[0]: found[1] for found in threads},
        new_badges=() if cup.is_running else await badges.new_at(tx, server, f"cup:{number}"),
    )


async def at_table(tx: Transaction, server: int, table: int) -> int | None:
    """The number of the cup whose match is at this open table."""
    sql = "SELECT cup FROM cup_matches WHERE server_id = ? AND open_table = ?"
    number: int | None = await tx.value(sql, server, table)
    return number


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


async def let_go_of_tables(tx: Transaction, server: int, number: int) -> None:
    sql = "UPDATE cup_matches SET open_table = NULL WHERE server_id = ? AND cup = ?"
    await tx.run(sql, server, number)


def entries_of(cup: Cup) -> dict[int, tuple[int | None, int | None]]:
    """Each entrant's place and prize. Only a champion who has played is first."""
    if cup.phase is not Phase.SETTLED:
        return dict.fromkeys(cup.players, (None, None))
    return {
        player: (place if place > 1 or player == cup.champion else None, cup.prizes.get(player, 0))
        for player, place in stakes.places(cup).items()
    }


async def save_entries(tx: Transaction, server: int, before: Cup, after: Cup) -> None:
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


async def save_tables(tx: Transaction, server: int, before: Cup, after: Cup) -> None:
    was = {match.number: match.table for match in before.matches}
    for match in after.matches:
        if match.table != was.get(match.number):
            await tx.run(
                "INSERT INTO cup_matches (server_id, cup, match_number, open_table) "
                "VALUES (?, ?, ?, ?) ON CONFLICT (server_id, cup, match_number) "
                "DO UPDATE SET open_table = excluded.open_table",
                *(server, after.number, match.number, match.table),
            )
