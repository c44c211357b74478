from unittest.mock import AsyncMock

import pytest


@pytest.fixture
async def stewards(pub):
    """Ann's role. The server shows `/admin` to everybody, as it can under Integrations."""
    role = pub.world.role("Stewards")
    pub.ann.roles.append(role)
    admin = next(c for c in pub.world.commands[None] if c["name"] == "admin")
    admin["default_member_permissions"] = None
    await pub.idle()
    return role


async def grant(pub, user):
    return (await pub.slash(user, "admin grant", player=pub.cid, amount=5, reason="x")).text


async def test_the_role_moderates_for_as_long_as_it_is_set(pub, mod, stewards):
    assert "for moderators" in await grant(pub, pub.ann)
    answer = await pub.slash(mod, "admin settings", moderator_role=stewards)
    assert f"`moderator-role` <@&{stewards.id}>" in answer.text and "Integrations" in answer.text
    assert "granted" in await grant(pub, pub.ann)
    assert "for moderators" in await grant(pub, pub.bob)
    question = await pub.slash(pub.ann, "admin reset")
    await pub.slash(mod, "admin settings", no_moderator_role=True)
    assert "for moderators" in (await pub.press(pub.ann, question, "Reset every wallet")).text


async def test_only_manage_server_changes_it(pub, mod, stewards):
    await pub.slash(mod, "admin settings", moderator_role=stewards)
    for change in ({"moderator_role": pub.world.role("Pals")}, {"no_moderator_role": True}):
        assert "Only somebody with" in (await pub.slash(pub.ann, "admin settings", **change)).text
    assert "set `give-cap` 5" in (await pub.slash(pub.ann, "admin settings", give_cap=5)).text


async def test_it_is_no_role_that_discord_hands_out(pub, mod):
    answer = await pub.slash(mod, "admin settings", moderator_role=pub.here.guild.bot_role)
    assert "cannot be the `moderator-role`" in answer.text


async def test_a_bot_too_busy_to_read_the_role_does_not_trust_its_memory(
    pub, mod, stewards, monkeypatch
):
    await pub.slash(mod, "admin settings", moderator_role=stewards)
    assert "granted" in await grant(pub, pub.ann)
    monkeypatch.setattr("cogs.kit.audience.Audience._read", AsyncMock(return_value=None))
    assert "busy" in await grant(pub, pub.ann)
