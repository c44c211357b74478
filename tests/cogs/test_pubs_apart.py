"""Nothing in one pub can be seen or spent from another, even by somebody who is in both."""

import pytest

from bot import audit
from tests.acting import balance
from tests.wire import Message
from tests.wire.messages import walk

LOOKS = ("balance", "leaderboard", "stats", "history", "verify", "games", "me export")
A_MINUTE = 60


@pytest.fixture(params=["chat to chat", "chat to server", "server to chat"])
async def places(pub, request):
    """Ann and Bob are in both. Cid is a name that only `home` has heard of."""
    home, _, away = request.param.split()
    return (
        pub.chat(pub.ann, pub.bob, pub.cid) if home == "chat" else pub.here,
        pub.chat(pub.ann, pub.bob) if away == "chat" else pub.here,
    )


async def look_round(pub):
    """Each command that shows anything, as Ann sees it `here`."""
    answers = {}
    for command in LOOKS:
        pub.now += A_MINUTE  # so that no answer is only a request to slow down
        answers[command] = await pub.slash(pub.ann, command)
    for command in ("history", "verify"):
        answers[f"{command} 1"] = await pub.slash(pub.ann, command, game=1)
    return answers


def all_of(message):
    records = [file.data.decode() for file in message.files if file.name.endswith(".json")]
    return "\n".join([message.text, *records, str(message.components)])


def controls_of(message):
    return [each for each in walk(message.components) if "custom_id" in each]


async def live_a_little(pub):
    """A game that Ann wins, and one in play that holds most of her tokens. Returns each control."""
    lobby = await pub.lobby("shut-the-box", pub.ann, pub.cid, ante=37)
    controls = controls_of(lobby) + controls_of(await pub.press(pub.ann, lobby, "Options"))
    await pub.press(pub.ann, lobby, "Start")
    controls += controls_of(await pub.finish(pub.ann, pub.cid))
    await pub.game("shut-the-box", pub.ann, pub.cid, ante=400)
    return controls + controls_of(pub.table())


async def rows_of(pub, server):
    async with pub.database.read() as tx:
        names = await tx.rows(
            "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
            "WHERE m.type = 'table' AND c.name = 'server_id'"
        )
        sql = "SELECT * FROM {} WHERE server_id = ?"
        return {name: [*map(tuple, await tx.rows(sql.format(name), server))] for (name,) in names}


async def use_here(pub, control):
    """Ann uses another pub's button or menu, as if a message here carried it."""
    pub.now += A_MINUTE
    carrier = Message(pub.here)
    pub.here.messages[carrier.id] = carrier
    if options := control.get("options"):
        await pub.world.choose(pub.ann, carrier, control, options[0]["value"])
    else:
        await pub.world.press(pub.ann, carrier, control["custom_id"])
    await pub.idle()


async def test_nothing_is_seen_or_spent_from_another_pub(pub, places):
    home, away = places
    pub.move_to(home)
    controls, key = await live_a_little(pub), pub.server
    at_home = await look_round(pub)
    controls += [control for answer in at_home.values() for control in controls_of(answer)]
    secret = at_home["verify"].text.partition("**Secret**")[2].split("`")[1]
    telltales = ("Cid", str(pub.cid.id), str(home.id), str(abs(key)), secret)
    for command in ("leaderboard", "history", "history 1", "verify", "verify 1", "games"):
        assert any(each in all_of(at_home[command]) for each in telltales), command
    assert await pub.wallet(pub.ann) < 200
    await pub.wait()
    before = await rows_of(pub, key)

    pub.move_to(away)
    elsewhere = await look_round(pub)
    assert await balance(pub.world, pub.ann, away) == 500
    for command in ("stats", "me export"):
        assert "Shut the Box" not in all_of(elsewhere[command])
        assert "shut-the-box" not in all_of(elsewhere[command])
        assert "shut" in all_of(at_home[command]).lower()
    for control in controls:
        await use_here(pub, control)
    assert await pub.wallet(pub.ann) == 500

    # Now the same numbers mean something here too, and all of this wallet can be staked.
    await pub.game("shut-the-box", pub.ann, pub.bob, ante=500)
    assert await pub.wallet(pub.ann) == 0
    await pub.finish(pub.ann, pub.bob)
    await look_round(pub)
    for control in controls:
        await use_here(pub, control)

    shown = "\n".join(map(all_of, away.messages.values()))
    assert [each for each in telltales if each in shown] == []
    assert await rows_of(pub, key) == before
    assert await audit.problems(pub.database) == []
