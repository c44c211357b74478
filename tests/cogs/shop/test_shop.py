import json
from datetime import UTC, datetime

import pytest

from bot import audit
from tests import acting
from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.wire import Fault, Perm

DAY = 86_400
GIVING = "PUT /guilds/*"


@pytest.fixture
async def boss(pub):
    await let_bot_manage_roles(pub)
    yield role_manager(pub)
    assert await audit.problems(pub.database) == []


@pytest.fixture
async def regular(pub, boss):
    """A role that costs 200 for a week."""
    role = pub.world.role("Regular")
    await pub.slash(boss, "shop add", role=role, price=200, days=7)
    return role


async def ask(pub, user, name="Regular"):
    shelf = await pub.slash(user, "shop list")
    await acting.choose(pub.world, user, shelf, name)
    await pub.idle()
    return shelf


async def buy(pub, user, name="Regular"):
    return await pub.press(user, await ask(pub, user, name), "Buy")


async def test_a_role_is_bought_for_good_and_charged_once(pub, boss):
    assert "Nothing is on sale" in (await pub.slash(pub.ann, "shop list")).text
    role = pub.world.role("Regular")
    added = await pub.slash(boss, "shop add", role=role, price=200)
    assert "on sale at **200** tokens, for good" in added.text and "new-account-stake" in added.text
    question = await ask(pub, pub.ann)
    assert "300 tokens left" in question.text and await pub.wallet(pub.ann) == 500
    custom_id = question.buttons[0].custom_id
    await pub.press(pub.ann, question, "Buy")
    assert "yours for good" in question.text and role in pub.ann.roles
    again = await pub.world.press(pub.ann, question, custom_id)
    assert "nothing more was charged" in again.message.text and await pub.wallet(pub.ann) == 300
    shelf = await pub.slash(pub.ann, "shop list")
    assert "You have it." in shelf.text and "Buy a role" not in json.dumps(shelf.components)
    assert "A role from the shop" in (await pub.slash(pub.ann, "balance")).text
    await pub.slash(boss, "shop remove", role=role)
    await pub.wait(400 * DAY)
    assert role in pub.ann.roles
    assert "off sale" in (await pub.slash(boss, "admin log")).text


def news(channel):
    return [message for message in channel.history() if "has bought" in message.text]


@pytest.mark.parametrize(
    ("settings", "price", "said", "warned"),
    [
        ({}, 100, "1 day of", False),
        ({}, 5_001, "51 days of", False),
        ({"daily_ceiling": 2_000}, 2_000, "20 days of", False),
        ({"daily_ceiling": 2_000}, 2_001, "21 days of", True),
        ({"daily_amount": 0}, 100, "`/daily` is off", False),
    ],
)
async def test_a_price_is_told_in_days(pub, boss, settings, price, said, warned):
    await pub.configure(**settings)
    added = await pub.slash(boss, "shop add", role=pub.world.role("Regular"), price=price)
    assert said in added.text and ("raise `daily-ceiling`" in added.text) == warned


async def test_a_purchase_is_announced_without_a_ping_and_renewals_once_a_day(pub, boss, regular):
    await pub.slash(boss, "shop add", role=regular, price=1, days=1)
    for _ in range(3):
        await buy(pub, pub.ann)
    await pub.wait(DAY)
    (told,) = news(pub.here)
    assert f"**Ann** has bought {regular.mention}, and has it until" in told.text
    assert not told.pings and not told.ephemeral
    await buy(pub, pub.ann)
    await pub.slash(boss, "shop add", role=regular, price=1)
    await buy(pub, pub.bob)
    assert [each.text.endswith("for good.") for each in news(pub.here)] == [False, False, True]


async def test_nothing_is_announced_where_play_is_not_allowed(pub, regular):
    games = pub.world.channel("games")
    await pub.configure(channels=(games.id,))
    await buy(pub, pub.ann)
    await pub.wait(60)
    assert regular in pub.ann.roles and not news(pub.here) and not news(games)


@pytest.mark.rough
async def test_a_channel_that_is_closed_to_the_bot_is_told_through_the_press(pub, regular):
    pub.here.bot_permissions &= ~Perm.SEND_MESSAGES
    await buy(pub, pub.ann)
    await pub.wait(60)
    assert regular in pub.ann.roles and len(news(pub.here)) == 1


@pytest.mark.rough
@pytest.mark.parametrize("erases", [False, True])
async def test_an_announcement_outlasts_a_restart_but_not_an_erasure(pub, regular, erases):
    pub.world.inject(Fault("POST /channels/*/messages", 503, times=1))
    await buy(pub, pub.ann)
    assert not news(pub.here)
    if erases:
        question = await pub.slash(pub.ann, "me erase")
        await pub.press(pub.ann, question, question.buttons[0].label)
    await pub.restart(down_for=60)
    await pub.wait(60)
    assert len(news(pub.here)) == (not erases)


async def test_days_add_up_and_end_on_time_across_a_restart(pub, regular):
    await buy(pub, pub.ann)
    await pub.wait(DAY)
    await buy(pub, pub.ann)
    await pub.restart(down_for=13 * DAY - 1)
    await pub.wait()
    assert regular in pub.ann.roles
    await pub.wait(1)
    assert regular not in pub.ann.roles and await pub.wallet(pub.ann) == 100


@pytest.mark.rough
async def test_a_role_that_discord_refuses_is_refunded(pub, regular):
    pub.world.inject(Fault(GIVING, 403, 50013))
    assert "your 200 tokens back" in (await buy(pub, pub.ann)).text
    await pub.wait(8 * DAY)
    assert await pub.wallet(pub.ann) == 500 and regular not in pub.ann.roles
    assert not news(pub.here)
    assert "Refund from the shop" in (await pub.slash(pub.ann, "balance")).text


@pytest.mark.rough
@pytest.mark.parametrize(("down_for", "wallet"), [(60, 300), (8 * DAY, 500)])
async def test_a_late_role_is_given_or_else_refunded(pub, regular, down_for, wallet):
    pub.world.inject(Fault(GIVING, 503))
    assert "on its way" in (await buy(pub, pub.ann)).text
    assert not news(pub.here)
    await pub.restart(down_for=down_for)
    await pub.wait()
    assert await pub.wallet(pub.ann) == wallet and (regular in pub.ann.roles) == (wallet == 300)
    await pub.wait(60)
    assert len(news(pub.here)) == (wallet == 300)


async def test_nothing_is_charged_if_things_have_changed_since_the_question(pub, boss, regular):
    ann, bob, cid, dee = pub.ann, pub.bob, pub.cid, pub.dee
    asked = {user: await ask(pub, user) for user in (ann, bob, cid, dee)}

    async def answer(user):
        return (await pub.press(user, asked[user], "Buy")).text

    bob.roles.append(regular)
    assert "already have" in await answer(bob)
    await pub.slash(boss, "admin bar", player=cid)
    assert "barred" in await answer(cid)
    await pub.slash(boss, "admin take", player=dee, amount=400, reason="x")
    assert "Too few" in await answer(dee)
    await pub.slash(boss, "shop add", role=regular, price=201, days=7)
    assert "offer has changed" in await answer(ann)
    await pub.slash(boss, "shop remove", role=regular)
    assert "not on sale" in await answer(ann)
    pub.world.edit_role(regular, permissions=Perm.MANAGE_GUILD)
    assert "cannot give" in await answer(ann)
    assert [await pub.wallet(user) for user in asked] == [500, 500, 500, 100]


async def test_what_cannot_be_put_on_sale(pub, boss, regular, monkeypatch):
    async def add(role, user=boss):
        return (await pub.slash(user, "shop add", role=role, price=5)).text

    assert "for moderators" in await add(regular, pub.ann)
    assert "for moderators" in (await pub.slash(pub.ann, "shop remove", role=regular)).text
    assert "`Manage Guild`" in await add(pub.world.role("Mods", permissions=Perm.MANAGE_GUILD))
    monkeypatch.setattr("bot.shop.sales.MOST_WARES", 1)
    other = pub.world.role("Other")
    assert "makes room" in await add(other)
    pub.world.delete_role(regular)
    assert "Nothing is on sale" in (await pub.slash(pub.ann, "shop list")).text
    assert "on sale at **5**" in await add(other)


async def test_the_moderators_role_is_never_on_sale_whichever_comes_first(pub, boss, regular):
    async def appoint(role):
        return (await pub.slash(boss, "admin settings", moderator_role=role)).text

    assert "cannot be the `moderator-role`" in await appoint(regular)
    await buy(pub, pub.ann)
    await pub.slash(boss, "shop remove", role=regular)
    assert "cannot be the `moderator-role`" in await appoint(regular)
    await pub.wait(7 * DAY)
    assert "Integrations" in await appoint(regular)
    assert "cannot be won" in (await pub.slash(boss, "shop add", role=regular, price=5)).text


async def test_a_purchase_is_exported_and_erased(pub, regular):
    await buy(pub, pub.ann)
    (purchase,) = json.loads((await pub.slash(pub.ann, "me export")).files[0].data)["purchases"]
    assert (purchase["role"], purchase["price"]) == (str(regular.id), 200)
    question = await pub.slash(pub.ann, "me erase")
    await pub.press(pub.ann, question, acting.labels(question)[0])
    await pub.wait()
    assert regular not in pub.ann.roles
    async with pub.database.read() as tx:
        assert await tx.rows("SELECT role_id, state FROM purchases") == [(0, "ended")]


@pytest.mark.parametrize(
    ("damage", "mend", "finding"),
    [
        ("price = 1", "price = 200", "not charged its price"),
        ("state = 'refunded'", "state = 'held'", "disagree about its refund"),
        ("role_id = -role_id", "role_id = -role_id", "grant of its role disagree"),
    ],
)
async def test_the_audit_checks_each_purchase(pub, regular, damage, mend, finding):
    await buy(pub, pub.ann)
    for change, is_found in ((damage, True), (mend, False)):
        async with pub.database.write(pub.server) as tx:
            await tx.run(f"UPDATE purchases SET {change}")
        assert (finding in str(await audit.problems(pub.database))) == is_found


@pytest.mark.rough
@pytest.mark.parametrize("down_for", [60, 8 * DAY])
async def test_a_reset_calls_off_a_purchase_that_could_still_be_refunded(
    pub, boss, regular, down_for
):
    await buy(pub, pub.bob)
    pub.world.inject(Fault(GIVING, 503))
    assert "on its way" in (await buy(pub, pub.ann)).text
    question = await pub.slash(boss, "admin reset")
    await pub.press(boss, question, acting.labels(question)[0])
    assert await pub.wallet(pub.ann) == 500 and regular in pub.bob.roles
    pub.world.inject(Fault(GIVING, 403, 50013))
    await pub.restart(down_for=down_for)
    await pub.wait()
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob)] == [500, 500]
    assert regular not in pub.ann.roles and (regular in pub.bob.roles) == (down_for == 60)


async def rejoin(pub, user, monkeypatch):
    """Discord takes a leaver's roles, and the bot hears nothing of it."""
    await pub.wait(60)
    user.roles.clear()
    joined = {"joined_at": datetime.fromtimestamp(pub.now, UTC).isoformat()}
    monkeypatch.setattr(user, "member_json", lambda: type(user).member_json(user) | joined)
    await pub.wait(60)


async def test_a_buyer_who_rejoins_gets_the_role_back_once_each_time(pub, regular, monkeypatch):
    await buy(pub, pub.ann)
    for _ in range(2):
        pub.ann.roles.clear()  # by a moderator's hand
        await pub.slash(pub.ann, "shop list")
        await pub.wait()
        assert regular not in pub.ann.roles
        await rejoin(pub, pub.ann, monkeypatch)
        await pub.slash(pub.ann, "shop list")
        assert regular in pub.ann.roles and await pub.wallet(pub.ann) == 300
    await pub.wait(7 * DAY)
    await rejoin(pub, pub.ann, monkeypatch)
    await pub.slash(pub.ann, "shop list")
    assert regular not in pub.ann.roles and await pub.wallet(pub.ann) == 300


@pytest.mark.rough
async def test_a_role_that_is_coming_back_is_not_sold_again(pub, boss, monkeypatch):
    role = pub.world.role("Regular")
    await pub.slash(boss, "shop add", role=role, price=200)
    await buy(pub, pub.ann)
    await rejoin(pub, pub.ann, monkeypatch)
    pub.world.inject(Fault(GIVING, 503))
    for _ in range(2):
        shelf = await pub.slash(pub.ann, "shop list")
        assert "on its way" in shelf.text and "Buy a role" not in json.dumps(shelf.components)
    await pub.wait(5)
    assert role in pub.ann.roles and await pub.wallet(pub.ann) == 300


async def test_a_role_does_not_come_back_while_it_may_not_be_given(pub, boss, regular, monkeypatch):
    await buy(pub, pub.ann)
    await rejoin(pub, pub.ann, monkeypatch)
    await pub.slash(boss, "admin bar", player=pub.ann)
    await pub.slash(pub.ann, "shop list")
    pub.world.edit_role(regular, permissions=Perm.MANAGE_GUILD)
    await pub.slash(boss, "admin unbar", player=pub.ann)
    await pub.slash(pub.ann, "shop list")
    assert regular not in pub.ann.roles
    pub.world.edit_role(regular, permissions=0)
    await pub.slash(pub.ann, "shop list")
    assert regular in pub.ann.roles
