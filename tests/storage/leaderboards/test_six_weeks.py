"""The first days of the benchmark, which is too long for the suite."""

from tests.bench import six_weeks
from tests.blank_databases import open_quickly


async def test_two_old_spares_gain_a_cheat_points_and_new_ones_gain_none(sqlite_url):
    database = await open_quickly(sqlite_url)
    try:
        outcome = await six_weeks.play(database, 1, six_weeks.CASES["two-old"], days=4)
    finally:
        await database.close()
    assert six_weeks.broken_promises(outcome) == []
    assert outcome.gain_from(outcome.pub.old_spares) >= 2 * (3 + 2 + 1 + 1)
