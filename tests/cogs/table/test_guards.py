"""Nobody gets in where they do not belong, and names stay names."""

import logging

import pytest

from bot import audit
from cogs.kit.escaping import escape
from tests.acting import is_over, make_move, whose_turn

HOSTILE = ["@everyone", "<@&123456789012345678>", "**_a_**", "[x](https://a.b)", "# big", "`x`"]


@pytest.mark.parametrize(
    "forged",
    [
        "nonsense",
        "pd",
        "pd:",
        "pd:nothing:1",
        "xx:start:1",
        "pd:start",
        "pd:start:1:1",
        "pd:leave:one",
        "pd:leave:١",
        "pd:leave:" + "9" * 30,
        "pd:leave:2",
        "pd:join:1:-20",
        "pd:move:1:{seat}:0:stop",
        "pd:move:1:{seat}:0:roll 400",
        "pd:move:1:{seat}:0:roll 4,roll 4",
        "pd:move:1:{seat}:0:roll x",
        "pd:move:1:{seat}:0:",
        "pd:move:1:-1:0:roll 4",
        "pd:move:1:99:0:roll 4",
        "pd:pick:1:{seat}:0:0",
        "pd:computer:1:-1:genius",
        "pd:colour:1",
        "pd:board:1",
        "pd:results:1",
        "pd:review:1",
        "pd:hint:1",
        "pd:play:poker",
        "pd:thread:cant-stop:0:99,99,99,99,99,99,99",
    ],
)
async def test_a_forged_press_is_refused(pub, forged):
    table = await pub.game("cant-stop", pub.ann, pub.bob, ante=20)
    due = whose_turn(table, [pub.ann, pub.bob])
    before = await pub.bot.landlord.look(pub.server, 1)
    action = await pub.world.press(due, table, forged.format(seat=int(due is pub.bob)))
    assert action.message.ephemeral and "went wrong" not in action.message.text
    assert (await pub.bot.landlord.look(pub.server, 1)).table == before.table


async def test_a_press_counts_only_in_the_tables_own_channel_and_server(pub):
    table = await pub.game("cant-stop", pub.ann)
    roll = table.buttons[0].custom_id
    abroad = pub.world.channel("abroad", pub.world.guild("other"))
    for channel in (pub.world.channel("snug"), abroad):
        decoy = await pub.slash(pub.ann, "help", channel)
        answer = (await pub.world.press(pub.ann, decoy, roll)).message
        assert answer.ephemeral and "not here" in answer.text
    assert table.buttons[0].custom_id == roll


async def test_each_server_has_its_own_tables_and_tokens(pub):
    abroad = pub.world.channel("abroad", pub.world.guild("other"))
    await pub.lobby("cant-stop", pub.ann, ante=500)
    there = await pub.lobby("shut-the-box", pub.ann, channel=abroad, ante=500)
    assert "Game 1 " in there.text and "Pot **500**" in there.text
    assert await audit.problems(pub.database) == []


@pytest.mark.parametrize("name", HOSTILE)
async def test_names_are_shown_as_typed_and_ping_nobody_else(pub, name):
    twins = [pub.world.user(name), pub.world.user(name)]
    await pub.game("cant-stop", *twins)
    await pub.wait(20)
    table = pub.table()
    assert len(table.pings) == 1 and table.pings <= {user.mention for user in twins}
    assert escape(name) in table.text and escape(name).replace("\\", "") == name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("<@&1>", r"\<\@&1\>"),
        ("a\nb\u202ec", "a bc"),
        ("- 1. x", r"\- 1\. x"),
        ("back\\", "back\\\\"),
        ("https://a.b", r"https\:\/\/a.b"),
        ("Mary-Jane 2.0", "Mary-Jane 2.0"),
        ("\u202e", "?"),
    ],
)
def test_escaping(typed, shown):
    assert escape(typed) == shown


async def test_the_secret_shows_nowhere_before_the_table_settles(pub, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    secret = bytes(range(100, 132))
    pub.secrets = iter([secret])
    await pub.game("cant-stop", pub.ann, pub.bob)
    await pub.finish(pub.ann, pub.bob, moves=6)
    await pub.slash(pub.ann, "verify", game=1)
    sitting = await pub.bot.landlord.look(pub.server, 1)
    seen = repr([call.body for call in pub.world.calls]) + caplog.text + repr(sitting)
    assert sitting.table.commitment in seen
    assert secret.hex() not in seen and repr(secret) not in seen


async def test_the_largest_table_fits_with_the_longest_names(pub):
    players = [pub.world.user(f"{n}{'_*' * 16}"[:32]) for n in range(8)]
    await pub.prefer(players[0], text_board=True)
    options = {"rounds": 5, "tiles": 12, "scoring": "digits", "closing": "dice", "pace": "quick"}
    table = await pub.game("shut-the-box", *players, ante=5, **options)
    while not is_over(table):
        seat = int(table.buttons[0].custom_id.split(":")[3])
        await make_move(pub.world, players[seat], table)
    assert all(escape(player.name) in table.text for player in players)
