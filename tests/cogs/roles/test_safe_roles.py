"""No role that is won or bought gives powers, and nobody loses a role or pays for one unawares."""

import pytest

from bot import audit
from storage.database import migrate
from tests import acting
from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.wire import Fault, Perm

HOUR, DAY = 3_600, 86_400
PIN, BYPASS_SLOW_MODE, RETIRED, FROM_THE_FUTURE = 1 << 51, 1 << 52, 1 << 47, 1 << 60
POWERS = {
    "Pin Messages": PIN,
    "Mention Everyone": Perm.MENTION_EVERYONE,
    "Bypass Slowmode": BYPASS_SLOW_MODE,
    "1 << 60": FROM_THE_FUTURE,
}


@pytest.fixture
async def boss(pub):
    await let_bot_manage_roles(pub)
    yield role_manager(pub)
    assert await audit.problems(pub.database) == []


@pytest.fixture
def role(pub):
    return pub.world.role("Regular")


async def sell(pub, boss, role):
    return await pub.slash(boss, "shop add", role=role, price=200, days=7)


async def award(pub, boss, role):
    return await pub.slash(boss, "admin roles", box=role)


async def in_use(pub, boss, role):
    screens = [await pub.slash(boss, command) for command in ("shop list", "admin roles")]
    return [role.mention in screen.text for screen in screens]


async def ask(pub, user):
    shelf = await pub.slash(user, "shop list")
    await acting.choose(pub.world, user, shelf, "Regular")
    await pub.idle()
    return shelf


async def buy(pub, user):
    return await pub.press(user, await ask(pub, user), "Buy")


async def win_the_box(pub, winner):
    """Against Dee, who rolls once and leaves."""
    table = await pub.game("shut-the-box", winner, pub.dee, for_the_box=True, pace="quick")
    while (due := acting.whose_turn(table := pub.table(), [winner, pub.dee])) is winner:
        await acting.make_move(pub.world, due, table)
    await acting.make_move(pub.world, pub.dee, table)
    await pub.slash(pub.dee, "table leave")
    await pub.wait(30)
    assert f"{winner.name} holds the box" in (await pub.slash(winner, "box")).text


@pytest.mark.parametrize("offer", [sell, award])
async def test_only_permissions_known_to_be_harmless_are_accepted(pub, boss, offer):
    for name, power in POWERS.items():
        everywhere, local = pub.world.role("A", permissions=power), pub.world.role("B")
        pub.world.overwrite(pub.here, pub.here.guild.everyone, deny=Perm.MENTION_EVERYONE)
        pub.world.overwrite(pub.here, local, allow=power)
        assert f"`{name}`" in (await offer(pub, boss, everywhere)).text
        assert f"`{name}` in <#{pub.here.id}>" in (await offer(pub, boss, local)).text
        await pub.wait(60)
    plain = pub.world.role("C", permissions=Perm.SEND_MESSAGES | Perm.ATTACH_FILES | RETIRED)
    pub.world.overwrite(pub.here, plain, allow=Perm.VIEW_CHANNEL)
    await offer(pub, boss, plain)
    assert any(await in_use(pub, boss, plain))


async def test_a_role_with_powers_that_is_already_on_sale_waits_to_be_mended(pub, boss, role):
    await sell(pub, boss, role)
    await buy(pub, pub.ann)
    pub.world.edit_role(role, permissions=PIN)
    assert "Nothing is on sale" in (await pub.slash(pub.bob, "shop list")).text
    assert "`Pin Messages`" in (await pub.slash(boss, "admin check")).text
    assert role in pub.ann.roles
    await pub.wait(7 * DAY)
    assert role not in pub.ann.roles
    pub.world.edit_role(role, permissions=0)
    assert role.mention in (await pub.slash(pub.bob, "shop list")).text


@pytest.mark.parametrize("offer", [sell, award])
async def test_the_moderator_answers_for_channels_that_the_bot_cannot_see(pub, boss, role, offer):
    office = pub.world.channel("office")
    pub.world.hide(office, pub.world.bot_user)
    question = await offer(pub, boss, role)
    assert "cannot see into" in question.text and f"<#{office.id}>" in question.text
    assert not any(await in_use(pub, boss, role))
    (yes,) = question.buttons
    assert (
        "for moderators" in (await pub.world.press(pub.ann, question, yes.custom_id)).message.text
    )
    pub.world.edit_role(role, permissions=PIN)
    assert "`Pin Messages`" in (await pub.press(boss, question, yes.label)).text
    pub.world.edit_role(role, permissions=0)
    await pub.press(boss, question, yes.label)
    assert any(await in_use(pub, boss, role)) and not question.buttons
    assert "cannot see into" in (await pub.slash(boss, "admin check")).text


@pytest.mark.parametrize(("first", "second"), [(sell, award), (award, sell)])
async def test_a_role_is_both_sold_and_won_only_on_purpose(pub, boss, role, first, second):
    await first(pub, boss, role)
    question = await second(pub, boss, role)
    assert "bought as well as won" in question.text and not all(await in_use(pub, boss, role))
    await pub.press(boss, question, question.buttons[0].label)
    assert all(await in_use(pub, boss, role))
    assert not (await second(pub, boss, role)).buttons


async def test_a_yes_covers_only_what_was_asked(pub, boss, role):
    await award(pub, boss, role)
    question = await sell(pub, boss, role)
    pub.world.hide(pub.world.channel("office"), pub.world.bot_user)
    await pub.press(boss, question, question.buttons[0].label)
    assert "cannot see into" in question.text and await in_use(pub, boss, role) == [False, True]


async def test_a_buyer_who_has_the_role_as_a_prize_is_asked_first(pub, boss, role):
    await sell(pub, boss, role)
    earlier = await ask(pub, pub.ann)
    if (question := await award(pub, boss, role)).buttons:
        await pub.press(boss, question, question.buttons[0].label)
    await win_the_box(pub, pub.ann)
    await pub.press(pub.ann, earlier, "Buy")
    assert await pub.wallet(pub.ann) == 500
    for question in (earlier, await ask(pub, pub.ann)):
        assert "as a prize" in question.text and "Buy" not in acting.labels(question)
    await pub.press(pub.ann, question, "Buy it anyway")
    await pub.slash(boss, "admin roles", off="box")
    assert await pub.wallet(pub.ann) == 300 and role in pub.ann.roles


async def test_a_role_that_was_given_by_hand_is_never_taken(pub, boss, role):
    pub.ann.roles.append(role)
    await award(pub, boss, role)
    await win_the_box(pub, pub.ann)
    await pub.slash(boss, "admin roles", off="box")
    assert role in pub.ann.roles
    await award(pub, boss, role)
    await pub.press(
        pub.ann, question := await pub.slash(pub.ann, "me erase"), acting.labels(question)[0]
    )
    await pub.wait(2 * HOUR)
    assert role in pub.ann.roles


@pytest.mark.rough
async def test_a_role_whose_giving_seemed_to_fail_is_not_taken_for_one_given_by_hand(
    pub, boss, role
):
    await sell(pub, boss, role)
    pub.world.inject(Fault("PUT /guilds/*", 503, applied=True))
    await buy(pub, pub.ann)
    await pub.wait(60)
    assert role in pub.ann.roles
    await pub.wait(7 * DAY)
    assert role not in pub.ann.roles


@pytest.mark.rough
async def test_a_role_given_by_hand_after_the_bot_was_refused_stays(pub, boss, role):
    await sell(pub, boss, role)
    pub.world.inject(Fault("PUT /guilds/*", 403, 50013))
    await buy(pub, pub.ann)
    pub.ann.roles.append(role)
    await pub.wait(2 * HOUR)
    assert role in pub.ann.roles


@pytest.mark.rough
@pytest.mark.parametrize("foreseen", [True, False])
async def test_a_role_that_could_not_be_taken_is_taken_once_it_can_be(pub, boss, role, foreseen):
    await sell(pub, boss, role)
    await buy(pub, pub.ann)
    await let_bot_manage_roles(pub, may=not foreseen)
    pub.here.guild.requires_2fa = not foreseen
    for seconds in (7 * DAY, HOUR, 30 * DAY):
        await pub.wait(seconds)
    assert role in pub.ann.roles
    await let_bot_manage_roles(pub)
    pub.here.guild.requires_2fa = False
    await pub.wait(HOUR)
    assert role not in pub.ann.roles
    assert (await pub.slash(boss, "admin log")).text.count("could not take") == 1


@pytest.mark.rough
async def test_roles_that_1_1_gave_or_was_about_to_take_are_taken(pub, boss, role):
    await sell(pub, boss, role)
    await buy(pub, pub.ann)
    await pub.wait(DAY)
    await buy(pub, pub.bob)
    pub.world.inject(Fault("DELETE /guilds/*", 503))
    await pub.wait(6 * DAY)
    (upgrade,) = migrate.FOLDER.glob("*_given_roles.sql")
    async with pub.database.write(pub.server) as tx:
        await tx.run("DROP TABLE given_roles")
        for statement in migrate.statements(upgrade.read_text(encoding="utf-8")):
            await tx.run(statement)
    assert role in pub.ann.roles
    await pub.wait(DAY)
    assert role not in pub.ann.roles + pub.bob.roles


@pytest.mark.rough
async def test_a_server_that_requires_2fa_is_told_so(pub, boss, role):
    await sell(pub, boss, role)
    pub.here.guild.requires_2fa = True
    receipt = await buy(pub, pub.ann)
    assert "200 tokens back" in receipt.text and await pub.wallet(pub.ann) == 500
    for told in (receipt, await pub.slash(boss, "admin log"), await pub.slash(boss, "admin check")):
        assert "two-factor authentication" in told.text
    pub.here.guild.requires_2fa = False
    await buy(pub, pub.ann)
    assert "two-factor" not in (await pub.slash(boss, "admin check")).text


async def test_the_audit_log_says_why_a_role_came_and_went(pub, boss, role):
    await sell(pub, boss, role)
    await buy(pub, pub.ann)
    await pub.wait(7 * DAY)
    reasons = [call.reason for call in pub.world.calls if "/roles/" in call.path]
    assert reasons == ["Bought in the shop", "No longer held as a prize or a purchase"]
