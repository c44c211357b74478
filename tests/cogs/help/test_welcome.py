"""Servers that added the bot while it was not running."""

from storage import players


async def test_each_is_welcomed_once_and_a_few_at_a_time(pub):
    await pub.stop_bot()
    channels = [pub.world.guild(system_channel=True).system_channel for _ in range(8)]
    await pub.start_bot()
    assert sum(len(channel.history()) for channel in channels) == 5
    await pub.wait(5)
    await pub.restart()
    await pub.wait(5)
    assert [len(channel.history()) for channel in channels] == [1] * 8
    assert "The dice are on the table" in channels[0].history()[0].text


async def test_one_that_has_played_without_a_welcome_gets_none(pub):
    await pub.stop_bot()
    played, new = (pub.world.guild(system_channel=True) for _ in range(2))
    async with pub.database.write(played.id) as tx:
        await players.enrol(tx, played.id, pub.ann.id, "Ann", pub.now)
    await pub.start_bot()
    await pub.wait(5)
    assert [len(guild.system_channel.history()) for guild in (played, new)] == [0, 1]
