"""What 1.1's keepsake shows and does, beyond what 1.0's did."""

import json
import re

from storage.cups import rows as cups
from storage.leaderboards import Board, Measure
from storage.pools import rows as pools
from tests.keepsake import looking

_BOARDS = [Board(Measure(name)) for name in ("league", "daily", "streaks", "cups")]
_ROWS = {
    "badges": "player, badge, source FROM badges",
    "daily attempts": "number, player, total, streak, grades, expert FROM daily_attempts",
    "wares": "role_id, price, days FROM wares",
    "purchases": "number, player, role_id, price, ends_at, state FROM purchases",
    "roles": "role_id, purpose FROM role_uses",
    "holders": "player, role_id, purpose, ref, state FROM role_grants",
    "live boards": "number, channel_id, board, span FROM live_boards",
    "season plan": "period, channel_id, prize, last_day FROM season_plans",
    "titles": "season, measure, game, player, figure FROM titles",
    "challenges for the box": "player, channel_id, ends_at FROM box_challenges",
    "against computers": "player, level, games, wins FROM computer_records",
}
_CHANGED_BY_A_PRESS = {
    "wallets": "owner, balance FROM accounts WHERE server_id = ? AND kind = 'wallet'",
    "pools": "pool, COUNT(*) FROM pool_moves WHERE server_id = ? AND player > 0 GROUP BY pool",
    "cups": "cup, COUNT(*) FROM cup_moves WHERE server_id = ? AND player > 0 GROUP BY cup",
}


async def figures(database, scene):
    found, server = await looking.figures(database, scene, _BOARDS), scene["server"]
    async with database.read() as tx:
        for name, sql in _ROWS.items():
            found[name] = sorted((list(row) for row in await tx.rows(f"SELECT {sql}")), key=str)
        for case, number in scene["pools"].items():
            found[f"pool: {case}"] = _pool((await pools.load(tx, server, number)).pool)
        for case, number in scene["cups"].items():
            found[f"cup: {case}"] = _cup((await cups.load(tx, server, number)).cup)
    return looking.plain(found)


def _pool(pool):
    return {
        **_fields(pool, "phase", "why", "host", "paid", "draw"),
        **_fields(pool.terms, "kind", "question", "outcomes", "entry", "closes_at"),
        "stakes": {player: (stake.amount, stake.on) for player, stake in pool.stakes.items()},
        "result": pool.verdict and _fields(pool.verdict, "answers", "by"),
        "disputed": bool(pool.verdict and pool.verdict.disputed_by),
    }


def _cup(cup):
    return {
        **_fields(cup, "phase", "why", "host", "players", "seeds", "prizes", "champion"),
        "matches": [
            _fields(match, "players", "games", "winner", "ending") for match in cup.matches
        ],
    }


def _fields(thing, *names):
    return {name: getattr(thing, name) for name in names}


async def press(pub, users, channels, old):
    """The actions that it logged at tables, and whose wallets, pools and cups it changed."""

    async def now():
        async with pub.database.read() as tx:
            return {
                name: dict(map(tuple, await tx.rows(f"SELECT {sql}", pub.server)))
                for name, sql in _CHANGED_BY_A_PRESS.items()
            }

    pub.now += 1
    before = await now()
    did = {"tables": await looking.press(pub, users, channels, old)}
    for name, after in (await now()).items():
        changes = {key: value - before[name].get(key, 0) for key, value in after.items()}
        did[name] = [[key, change] for key, change in sorted(changes.items()) if change]
    return did


async def proof_of(pub, user, what):
    """What `/verify` says of `pool 3`, `cup 1` or `attempt 2`: its verdict, seals and file."""
    kind, number = what.split()
    pub.now += 3
    if kind == "attempt":  # Only a button names one.
        shown = await pub.slash(user, "history")
        proof = (await pub.world.press(user, shown, f"pd:verify:-{number}")).message
        await pub.idle()
    else:
        proof = await pub.slash(user, "verify", **{kind: int(number)})
    return {
        "passed": "✅" in proof.text,
        "seals": sorted(re.findall(r"`([0-9a-f]{64})`", proof.text)),
        "file": json.loads(proof.files[0].data) if proof.files else None,
    }


async def posted(pub):
    """The kind of each waiting act that is posted in the next few minutes, by its nonce."""
    async with pub.database.read() as tx:
        waiting = dict(await tx.rows("SELECT nonce, kind FROM outbox ORDER BY server_id, number"))
    for seconds in 0, 10, 300:
        await pub.wait(seconds)
    sent = {call.body.get("nonce") for call in pub.world.calls if isinstance(call.body, dict)}
    return {nonce: kind for nonce, kind in waiting.items() if nonce in sent}
