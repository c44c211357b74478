"""What must hold after every step, checked on whatever the step changed."""

from collections import Counter, defaultdict

from bot.kinds import new_context
from bot.pools.kind import Pools
from bot.table.kind import Tables
from rules.dice import DerivedDice
from rules.pools import Kind, Phase, Why
from rules.pools.state import Poster
from rules.table import actions, apply, open_table
from rules.tokens import HOUSE, Account, Reason, Transfer
from storage.contests import audit
from storage.daily import audit as daily_audit
from storage.pools import rows as pool_rows
from storage.table.codec import decode_action
from tests import pool_payouts
from tests.simulation.shortcuts import committed, decode_table

WATCHED = (
    "SELECT server_id, number, version, due_at, owed, unseen_since, redraw_at, failed_redraws "
    "FROM tables WHERE due_at IS NOT NULL"
)

KINDS = new_context(None).contests


class Books:
    """One server, worked out afresh from its logs."""

    def __init__(self):
        self.balances = Counter()
        self.last_transfer = self.last_table = self.last_pool = 0
        self.users = {}
        """By player number."""
        self.boxes_paid = set()
        """Each daily box and user."""


class Witness:
    """Follows the move log and the ledger, and holds the rest of the database to them."""

    def __init__(self, seen, now):
        self._seen, self._now, self._rows = seen, now, set()
        self.books = defaultdict(Books)
        self.open = {}
        """The channel and the state of each unfinished table, by server and number."""
        self.pools = {}
        """Each live pool, by server and number."""
        self._last_press = {}
        """By channel and player."""
        self.closed, self.purged = [], set()

    async def check(self, database, written, answers):
        """`answers` are the sittings that players were shown: the log must bear each one out."""
        versions = {}
        async with committed(database) as tx:
            rows = set(map(tuple, await tx.rows(WATCHED)))
            changed = {row[:2] for row in rows ^ self._rows}
            self._rows, moved, expected = rows, [], []
            for server in sorted(written):
                changed |= await self._follow_server(tx, server, moved)
                await self._follow_pools(tx, server)
            for key in sorted(changed):
                if key[0] not in self.purged:
                    await self._follow_table(tx, key, versions, expected)
        assert moved == expected or Counter(moved) == Counter(expected), (
            f"the tables' logs say {expected}, but the ledger says {moved}"
        )
        for sitting in answers:
            logged = versions.get((sitting.server, sitting.number, sitting.table.version))
            assert logged == sitting.table, f"table {sitting.number} lost a move that was shown"

    def _forget(self, server):
        self._seen["server purged"] += server not in self.purged
        self.purged.add(server)
        self.books.pop(server, None)
        self.open = {key: found for key, found in self.open.items() if key[0] != server}

    async def _follow_server(self, tx, server, moved):
        """Returns its new tables."""
        books = self.books[server]
        purging = await tx.value("SELECT purging FROM servers WHERE id = ?", server)
        if purging or (purging is None and books.last_transfer + books.last_table):
            self._forget(server)
            return set()
        for number, *ends, amount, reason in await tx.rows(
            "SELECT number, source_kind, source_owner, target_kind, target_owner, amount, reason "
            "FROM transfers WHERE server_id = ? AND number > ? ORDER BY number",
            *(server, books.last_transfer),
        ):
            source, target = Account(*ends[:2]), Account(*ends[2:])
            books.last_transfer = number
            books.balances[source] -= amount
            books.balances[target] += amount
            assert source == HOUSE or books.balances[source] >= 0, f"{source} is overdrawn"
            for account in (source, target):
                if not books.balances[account]:
                    del books.balances[account]
            if {source.kind, target.kind} & {"pot", "pool"}:
                moved.append((server, Transfer(source, target, amount, Reason(reason))))
            if reason == Reason.DAILY_BOX:
                await self._check_daily_pay(tx, server, number)
            self._seen[f"transfer: {reason}"] += 1
        held = await tx.rows(
            "SELECT kind, owner, balance FROM accounts WHERE server_id = ? AND balance <> 0", server
        )
        stored = {(kind, owner): balance for kind, owner, balance in held}
        assert stored.items() == books.balances.items(), (
            f"server {server}'s accounts are not its ledger's sums"
        )
        sql = "SELECT number, user_id FROM players WHERE server_id = ? AND user_id IS NOT NULL"
        books.users = dict(await tx.rows(sql, server))
        sql = "SELECT number FROM tables WHERE server_id = ? AND number > ?"
        new = [number for (number,) in await tx.rows(sql, server, books.last_table)]
        books.last_table = max(new, default=books.last_table)
        return {(server, number) for number in new}

    async def _check_daily_pay(self, tx, server, transfer):
        """An attempt earned it, and not even an erasure has a box pay somebody twice."""
        books = self.books[server]
        earned = await tx.row(
            "SELECT a.number, a.box, a.player, p.user_id FROM transfers t JOIN daily_attempts a "
            "ON a.server_id = t.server_id AND t.key = 'daily:' || CAST(a.number AS TEXT) "
            "JOIN players p ON p.server_id = a.server_id AND p.number = a.player "
            "WHERE t.server_id = ? AND t.number = ?",
            *(server, transfer),
        )
        assert earned, f"no daily attempt earned transfer {transfer} of server {server}"
        attempt, box, player, user = earned
        found = [each async for each in daily_audit.findings(tx, server, attempt)]
        assert not found, f"daily attempt {attempt} of server {server}: {found}"
        paid = box, user or books.users.get(player, player)
        assert paid not in books.boxes_paid, f"daily box {box} paid somebody twice"
        books.boxes_paid.add(paid)

    async def _follow_pools(self, tx, server):
        """Each that has changed is audited in full, against its log and the ledger."""
        if server in self.purged:
            self.pools = {key: stored for key, stored in self.pools.items() if key[0] != server}
            return
        books = self.books[server]
        known = {n: stored.pool.version for (s, n), stored in self.pools.items() if s == server}
        for number, version in await tx.rows(
            "SELECT number, version FROM pools WHERE server_id = ? AND number >= ? ORDER BY number",
            *(server, min(known, default=books.last_pool + 1)),
        ):
            if number <= books.last_pool and known.get(number, version) == version:
                continue
            books.last_pool = max(books.last_pool, number)
            found = [each async for each in audit.findings(tx, KINDS.of(Pools), server, number)]
            assert not found, f"pool {number} of server {server}: {found}"
            stored = self.pools[server, number] = await pool_rows.load(tx, server, number)
            pool = stored.pool
            self._check_nothing_is_early(pool)
            if not pool.is_running:
                del self.pools[server, number]
                self._seen[f"pool: {pool.why or pool.terms.kind}"] += 1
                self._seen.update(_checked_payouts(pool))

    def _check_nothing_is_early(self, pool):
        posted, decided_at = pool.hearing.claim, pool.terms.decided_at
        by_an_entrant = posted and posted.role is Poster.ENTRANT
        self._seen["pool: an entrant's result stands"] += bool(by_an_entrant)
        if decided_at and (by_an_entrant or pool.why is Why.UNSETTLED):
            wait = 14 * 86_400 if pool.why is Why.UNSETTLED else 0
            assert self._now() >= decided_at + wait, f"pool {pool.number} did not wait"

    def _check_all_are_there(self, channel, table, action, at):
        terms = table.terms
        away = {p for p in table.people if self._last_press.get((channel, p), 0) <= at - 180}
        if terms.night:
            assert table.called == away, f"night {table.number} did not call {away}"
        elif terms.untimed:
            assert not table.called, f"table {table.number} called somebody in a chat"
        elif terms.timer < 3_600 and not (terms.in_match and isinstance(action, actions.TimeUp)):
            assert not away, f"table {table.number} started without {away}"

    async def _follow_table(self, tx, key, versions, expected):
        channel, secret, state = await tx.row(
            "SELECT channel_id, secret, state FROM tables WHERE server_id = ? AND number = ?", *key
        )
        dice = DerivedDice(bytes.fromhex(secret))
        _, table = self.open.get(key, (None, None))
        for text, at in await tx.rows(
            "SELECT action, at FROM moves WHERE server_id = ? AND table_number = ? AND version > ? "
            "ORDER BY version",
            *(*key, table.version if table else -1),
        ):
            action = decode_action(text)
            if isinstance(action, actions.Open):
                table = open_table(action, at)
            else:
                was_lobby = table.match is None
                table, _, transfers = apply(table, action, dice, at)
                self._last_press[channel, actions.presser(action)] = at
                if was_lobby and table.match:
                    self._check_all_are_there(channel, table, action, at)
                expected.extend((key[0], transfer) for transfer in transfers)
            versions[*key, table.version] = table
            self._seen[f"action: {type(action).__name__}"] += 1
        assert table == decode_table(state), f"the log of {key} does not replay to its state"
        assert not (found := await audit.as_it_stands(tx, KINDS.of(Tables), *key, table)), (
            f"table {key}: {found}"
        )
        if table.is_running:
            self.open[key] = channel, table
        else:
            self.open.pop(key, None)
            self.closed = [*self.closed[-9:], (key, channel, table)]
            self._seen.update(_endings(table))


def _checked_payouts(pool):
    """Returns what was special about them."""
    terms, answers = pool.terms, pool.verdict and pool.verdict.answers
    if answers and terms.kind is Kind.CARD:
        slips = {player: stake.picks for player, stake in pool.stakes.items()}
        results = "".join("-1X2"[answer] for answer in answers)
        owed = pool_payouts.of_a_card(slips, results, terms.entry)
        kinds = {"free": not terms.entry, "shared": len(owed) > 1, "a void": "-" in results}
    elif answers and terms.prizes[1:]:
        placed = [pool.draw.holders[answer - 1] for answer in answers]
        owed = pool_payouts.of_prizes(placed, terms.prizes, terms.entry * len(pool.stakes))
        kinds = {"with prizes": True}
    else:
        return []
    assert pool.paid == owed, f"pool {pool.number} paid {pool.paid}, and owed {owed}"
    assert (pool.phase is Phase.SETTLED) == bool(owed)
    return [f"pool: {terms.kind}, {kind}" for kind, applies in kinds.items() if applies and owed]


def _endings(table):
    if table.why:
        return [f"called off: {table.why}"]
    terms = table.terms
    kinds = {
        terms.game_name: True,
        f"variant {terms.chosen.get('variant')}": "variant" in terms.chosen,
        f"{terms.game_name}, played out": not table.match.forfeits and not table.match.abandoned,
        "in a chat": terms.untimed,
        "a pub night": terms.night,
        "a scheduled night": terms.starts_at,
        "for the box": terms.for_the_box,
        "a challenge": table.reserved,
        "with bets": table.bets,
        "with computers": table.computers,
        "with the house's stake": table.house_stake,
    }
    return [f"settled: {kind}" for kind, applies in kinds.items() if applies]
