"""The real process in group DMs, where only the host has installed the app."""

import asyncio

from rules.games import GAMES
from rules.pubs import key_of_chat
from storage.database.engines import open_database
from storage.table import tables
from tests.acting import balance, is_over, labels, play_on, press, table_in, whose_turn
from tests.end_to_end.commands import assert_passes_check, start_bot
from tests.end_to_end.regulars import PATIENCE, live_copies
from tests.end_to_end.test_shards import start_both, wait_for_the_computer
from tests.wire import World

ANTE = 10
ON_SHARD_1 = (10**11 + 1) << 22
"""Of two, if it were a server's id."""
SHORTEST = {"cant-stop": {"pace": "quick", "board": "classic"}}


class Friends:
    def __init__(self, world, url, id=None):
        self.world, self.url = world, url
        self.players = self.host, self.friend = world.install(world.user("Ann")), world.user("Bob")
        self.chat = world.dm(*self.players, world.user("Cid"), id=id)

    @property
    def table(self):
        return table_in(self.chat)

    async def start(self, game, *first, **options):
        await self.world.slash(self.host, self.chat, f"play {game}", **options)
        await press(self.world, self.friend, self.table, "Join")
        for label in (*first, "Start"):
            await self.world.until(lambda label=label: label in labels(self.table), PATIENCE)
            await press(self.world, self.host, self.table, label)
        await self.world.until(lambda: "Join" not in labels(self.table), PATIENCE)

    async def play(self, moves=5_000):
        return await play_on(self.world, self.chat, self.players, moves=moves)

    async def leave_the_computer_due(self, **options):
        await self.start("shut-the-box", "Add computer", **options)
        while whose_turn(self.table, self.players):
            await self.play(moves=1)

    async def stored(self):
        database = await open_database(str(self.url), guest=True)
        try:
            async with database.read() as tx:
                return (await tables.load(tx, key_of_chat(self.chat.id), 1)).table
        finally:
            await database.close()

    async def is_computer_due(self):
        match = (await self.stored()).match
        return bool(match.due & match.computers)

    async def finish_after_the_computer(self):
        """It has to move unseen, as the tokens died with the process. Any press catches up."""
        shown = self.table.text
        async with asyncio.timeout(PATIENCE):
            while await self.is_computer_due():
                await asyncio.sleep(0.2)
        assert self.table.text == shown
        await press(self.world, self.friend, self.table, "Skip")
        await self.world.until(lambda: self.table.text != shown, PATIENCE)
        return await self.play()


def assert_nothing_was_refused(world):
    assert not world.rejected
    assert not any("Traceback" in bot.output for bot in world.bots)


async def test_every_game_is_played_to_its_end_across_a_kill_9(tmp_path):
    url = tmp_path / "pubdice.db"
    async with World() as w:
        w.allow_user_install()
        bot = await start_bot(w, tmp_path, url)
        groups, with_computer = {game: Friends(w, url) for game in GAMES}, Friends(w, url)
        for game, friends in groups.items():
            await friends.start(game, ante=ANTE, **SHORTEST.get(game, {}))
            assert not is_over(await friends.play(moves=1))
        await with_computer.leave_the_computer_due(rounds=2, pace="quick")
        await bot.kill()
        assert await with_computer.is_computer_due()

        await bot.start(PATIENCE)
        endings = await asyncio.gather(
            with_computer.finish_after_the_computer(), *(each.play() for each in groups.values())
        )
        assert all(map(is_over, endings))
        for friends in groups.values():
            table = await friends.stored()
            assert not table.match.forfeits and not live_copies(friends.chat)
            won = 2 * ANTE // len(table.winners) if table.host in table.winners else 0
            assert await balance(w, friends.host, friends.chat) == 500 - ANTE + won
        assert_nothing_was_refused(w)
        await assert_passes_check(w, tmp_path, url)


async def test_of_two_processes_only_the_first_looks_after_chats(tmp_path, postgres_url):
    async with World() as w:
        w.allow_user_install()
        w.recommended_shards = 2
        first, _ = await start_both(w, tmp_path, postgres_url)
        friends = Friends(w, postgres_url, id=ON_SHARD_1)
        await friends.leave_the_computer_due()
        await w.until(lambda shown=friends.table.text: friends.table.text != shown, PATIENCE)
        await first.kill()
        assert {call.host for call in w.calls if "token" in call.args} == {first.host}
        before = await friends.stored()
        assert await friends.is_computer_due()

        # The other's clock is running, as it makes a move that fell due after theirs.
        table = table_in(await wait_for_the_computer(w, w.guild(shard=1), friends.host))
        await w.until(lambda edits=table.edits: table.edits > edits, PATIENCE)
        assert await friends.stored() == before
        assert_nothing_was_refused(w)
