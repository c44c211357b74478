"""The bot leaves a server, while up or down, and may come back."""

import pytest

from bot.me.personal_data import KEPT_AFTER_REMOVAL, note_removed


@pytest.fixture(autouse=True)
async def _stakes(pub):
    await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=20)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=5)
    await pub.bot.redraws.save()


async def wallets(pub):
    return [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid)]


def invite_back(pub):
    guild, world = pub.here.guild, pub.world
    guild.removed = False
    world.guilds.append(guild)
    world.gateway.dispatch(guild, "GUILD_CREATE", guild.json(world.bot_user))


@pytest.mark.parametrize("down", [False, True])
async def test_tables_are_refunded_at_once_and_the_data_goes_later(pub, down):
    if down:
        await pub.stop_bot()
    pub.world.remove_guild(pub.here.guild)
    if down:
        await pub.start_bot()
    await pub.idle()
    assert await wallets(pub) == [500] * 3
    await pub.wait(KEPT_AFTER_REMOVAL - 1)
    assert await wallets(pub) == [500] * 3
    await pub.wait(1)
    assert await wallets(pub) == [None] * 3


@pytest.mark.parametrize("down", [False, True])
async def test_coming_back_keeps_the_data(pub, down):
    pub.world.remove_guild(pub.here.guild)
    await pub.wait(60)
    if down:
        await pub.stop_bot()
    invite_back(pub)
    if down:
        pub.now += KEPT_AFTER_REMOVAL
        await pub.start_bot()
    await pub.wait(KEPT_AFTER_REMOVAL)
    assert await wallets(pub) == [500] * 3


async def test_a_server_that_the_bot_is_in_is_never_deleted(pub):
    await pub.wait()
    await note_removed(pub.bot.context, pub.server)
    await pub.wait(KEPT_AFTER_REMOVAL + 1)
    assert await wallets(pub) == [500] * 3


async def test_an_outage_is_not_a_removal(pub):
    gone = {"id": str(pub.server), "unavailable": True}
    pub.world.gateway.dispatch(pub.here.guild, "GUILD_DELETE", gone)
    await pub.idle()
    pub.bot.dispatch("shard_connect", 0)
    pub.bot.dispatch("shard_ready", 0)
    await pub.idle()
    assert await wallets(pub) == [480, 480, 495]
    await pub.wait(KEPT_AFTER_REMOVAL)
    assert await wallets(pub) == [500] * 3


async def test_a_removal_between_two_sessions_is_noticed(pub):
    """discord.py still has the server cached, but the new session never announces it."""
    pub.bot.dispatch("shard_connect", 0)
    pub.bot.dispatch("shard_ready", 0)
    await pub.wait()
    await pub.wait(KEPT_AFTER_REMOVAL)
    assert await wallets(pub) == [None] * 3
