"""How long the largest import, and a reset of as many wallets, keep other writers waiting."""

import asyncio
import tempfile
import time
from random import Random

from bot.admin import moderator_actions
from bot.wallets import balances_csv, fresh_starts, sheets
from storage.database.engines import open_database
from tests.bot.moderating import ANN, Bar

GRANTS = 200


async def timed(work):
    """Seconds by the clock, and of processor time."""
    began, used = time.perf_counter(), time.process_time()
    await work
    return time.perf_counter() - began, time.process_time() - used


async def run(folder):
    rng, bar = Random(1), Bar(await open_database(f"{folder}/pubdice.db"))
    rows = range(sheets.MOST_ROWS)
    text = "\n".join(f"{rng.randrange(10**17, 10**18)},{rng.randrange(10**6)}" for _ in rows)
    began = time.perf_counter()
    balances = balances_csv.read(balances_csv.survey(text.encode()), 0, [1])
    print(
        f"reading {len(rows):,} rows, outside any transaction: {time.perf_counter() - began:.2f} s"
    )
    grants = [
        await timed(moderator_actions.grant(bar.context, bar.visit(), ANN, 1, "why"))
        for _ in range(GRANTS)
    ]
    one, _ = sorted(grants)[GRANTS // 2]
    importing = await timed(fresh_starts.import_balances(bar.context, bar.visit(), balances))
    resetting = await timed(fresh_starts.reset(bar.context, bar.visit(), 1, 500))
    for name, (took, used) in (("import", importing), ("reset", resetting)):
        print(f"{name}: {took:.2f} s ({used:.2f} s of CPU), as long as {took / one:.0f} grants")
    await bar.database.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(folder))
