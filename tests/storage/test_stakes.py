"""Every kind of stake is known on every floor."""

from bot.stakes import KEEPERS
from cogs.stake_wording import WORDS
from storage.stakes import HOLDERS


async def test_each_holder_has_its_acts_its_words_and_its_sql_table(database):
    kinds = {holder.kind for holder in HOLDERS}
    assert kinds == set(KEEPERS) == set(WORDS)
    async with database.read() as tx:
        for kind in kinds:
            assert {"number", "closed_at"} <= set(await tx.columns(kind))
