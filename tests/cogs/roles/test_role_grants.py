"""Giving and taking roles, whatever they are for."""

import asyncio

import pytest

from bot.roles.role_checks import Obstacle
from rules.refusal import Refusal
from storage import players, roles
from storage.me import personal
from storage.roles import Grant, SyncRole, Use
from tests.bot.role_setting import let_bot_manage_roles
from tests.wire import Fault, Perm

GIVING = "PUT /guilds/*"


@pytest.fixture
async def role(pub):
    role = pub.world.role("regular")
    await pub.prefer(pub.ann)
    await let_bot_manage_roles(pub)
    return role


@pytest.fixture
def failures(pub):
    heard = []

    async def hear(tx, failure):
        heard.append(failure.obstacle)

    pub.bot.roles.on_failure(Use.SHOP, hear)
    return heard


async def write(pub, change, *arguments):
    async with pub.database.write(pub.server) as tx:
        await change(tx, pub.server, *arguments)


async def do(pub, change, role, use=Use.SHOP):
    await write(pub, change, Grant(1, role.id, use), pub.now)
    await pub.wait()


async def test_a_role_stays_while_any_reason_for_it_stands(pub, role):
    for use in (Use.SHOP, Use.SHOP, Use.BOX):
        await do(pub, roles.grant, role, use)
    await do(pub, roles.release, role)
    assert pub.ann.roles == [role]
    await do(pub, roles.release, role, Use.BOX)
    assert pub.ann.roles == []


async def test_a_grant_that_is_overtaken_by_its_release_leaves_no_role(pub, role):
    pub.world.inject(Fault(GIVING, status=None, delay=0.2))
    await write(pub, roles.grant, Grant(1, role.id, Use.SHOP), pub.now)
    giving = asyncio.create_task(pub.bot.outbox.flush(pub.server, SyncRole))
    await asyncio.sleep(0.05)
    await write(pub, roles.release, Grant(1, role.id, Use.SHOP), pub.now)
    await pub.bot.outbox.flush(pub.server, SyncRole)
    await giving
    assert pub.ann.roles == []


@pytest.mark.rough
async def test_a_passing_fault_is_tried_again_after_a_restart(pub, role):
    pub.world.inject(Fault(GIVING, status=503))
    await do(pub, roles.grant, role)
    assert pub.ann.roles == []
    await pub.restart()
    await pub.wait(10)
    assert pub.ann.roles == [role]


MISHAPS = {
    Obstacle.NO_PERMISSION: lambda w, g, role, ann: w.edit_role(g.bot_role, permissions=0),
    Obstacle.ABOVE_THE_BOT: lambda w, g, role, ann: w.edit_role(role, position=11),
    Obstacle.MODERATES: lambda w, g, role, ann: w.edit_role(role, permissions=Perm.MANAGE_MESSAGES),
    Obstacle.DELETED: lambda w, g, role, ann: w.delete_role(role),
    Obstacle.MEMBER_LEFT: lambda w, g, role, ann: w.leave(ann, g),
    Obstacle.NEEDS_2FA: lambda w, g, role, ann: setattr(g, "requires_2fa", True),
    Obstacle.REFUSED: lambda w, g, role, ann: w.inject(Fault(GIVING, status=403, times=2)),
}


@pytest.mark.rough
@pytest.mark.parametrize("obstacle", MISHAPS)
async def test_a_final_failure_is_told_once_and_logged(pub, mod, role, failures, obstacle):
    MISHAPS[obstacle](pub.world, pub.here.guild, role, pub.ann)
    await write(pub, roles.grant, Grant(1, role.id, Use.SHOP), pub.now)
    await do(pub, roles.grant, role)
    await pub.wait(600)
    assert failures == [obstacle] and pub.ann.roles == []
    async with pub.database.read() as tx:
        ann = await players.find(tx, pub.server, pub.ann.id)
    assert ann.departed == (obstacle is Obstacle.MEMBER_LEFT)
    log = (await pub.slash(mod, "admin log")).text
    assert log.count(f"could not give {role.mention}") == 1
    await do(pub, roles.release, role)  # as the shop's own listener does


async def test_erasure_takes_every_role(pub, role):
    await do(pub, roles.grant, role)
    async with pub.database.read() as tx:
        (page,) = [page async for page in personal.lists(tx, pub.server, 1)["role_grants"]]
    assert page == [{"role_id": str(role.id), "purpose": "shop", "state": "given"}]
    await write(pub, personal.forget, 1, pub.now)
    await pub.wait()
    assert pub.ann.roles == []


async def test_erasure_takes_a_role_that_was_still_waiting_to_be_taken(pub, role):
    await do(pub, roles.grant, role)
    await write(pub, roles.release, Grant(1, role.id, Use.SHOP), pub.now)
    await write(pub, personal.forget, 1, pub.now)
    await pub.wait()
    assert pub.ann.roles == []


@pytest.mark.parametrize("uses", [(Use.MODERATOR, Use.SHOP), (Use.BOX, Use.MODERATOR)])
async def test_the_moderators_role_is_never_handed_out(pub, role, uses):
    await write(pub, roles.add_use, role.id, uses[0])
    with pytest.raises(Refusal, match="moderator-role"):
        await write(pub, roles.set_use, role.id, uses[1])
    await write(pub, roles.set_use, None, uses[0])
    await write(pub, roles.set_use, role.id, uses[1])


async def test_nor_is_a_role_that_was_sold_made_the_moderators(pub, role):
    await do(pub, roles.grant, role)
    with pytest.raises(Refusal, match="already have"):
        await write(pub, roles.set_use, role.id, Use.MODERATOR)
