"""Playing for the box, and `/box`."""

from rules.dice import DerivedDice
from storage.trophies.reigns import HELD_FOR
from tests.acting import is_over


async def take_box(pub, winner, loser):
    await pub.game("shut-the-box", winner, loser, for_the_box=True)
    while not all((await pub.bot.landlord.look_in(pub.server, pub.here.id)).table.game_on.thrown):
        await pub.finish(winner, loser, moves=1)
    await pub.slash(loser, "table leave")
    await pub.wait(10)


async def shown(pub):
    return (await pub.slash(pub.dee, "box")).text


async def test_the_winner_of_a_game_for_it_holds_the_box(pub):
    assert "The house holds the box" in await shown(pub)
    await pub.game("shut-the-box", pub.ann, pub.bob, for_the_box=True)
    table = await pub.finish(pub.ann, pub.bob)
    winner = "Ann" if "Ann wins" in table.text else "Bob"
    assert f"{winner} wins" in table.text and "For the box" in table.text
    assert f"{winner} holds the box" in await shown(pub)


async def test_defences_and_earlier_holders(pub):
    await take_box(pub, pub.ann, pub.bob)
    await take_box(pub, pub.ann, pub.cid)
    assert "1 defence\n" in await shown(pub)
    await take_box(pub, pub.world.user("_Eve_"), pub.ann)
    present, _, earlier = (await shown(pub)).partition("Earlier holders")
    assert r"\_Eve\_ holds the box" in present and "0 defences" in present
    assert "- Ann" in earlier and earlier.endswith("1 defence") and "Eve" not in earlier


async def test_there_is_one_table_for_it_at_a_time(pub):
    await pub.lobby("shut-the-box", pub.ann, for_the_box=True)
    snug = pub.world.channel("snug")
    refusal = await pub.slash(pub.bob, "play shut-the-box", snug, for_the_box=True)
    assert refusal.ephemeral and "being played for. See `/box`" in refusal.text
    assert f"played for in <#{pub.here.id}>" in await shown(pub)


async def test_it_takes_two_and_the_holder_must_sit(pub):
    await take_box(pub, pub.ann, pub.bob)
    table = await pub.lobby("shut-the-box", pub.bob, for_the_box=True)
    assert "two people" in (await pub.world.press(pub.bob, table, "pd:start:2")).message.text
    await pub.press(pub.cid, table, "Join")
    assert f"{pub.ann.mention} holds the box" in (await pub.press(pub.bob, table, "Start")).text
    await pub.press(pub.ann, table, "Join")
    await pub.press(pub.bob, table, "Start")
    assert "waiting for players" not in table.text


async def test_a_tie_is_played_off(pub, monkeypatch):
    die = DerivedDice.die
    monkeypatch.setattr(DerivedDice, "die", lambda *_, **__: 1)
    await pub.game("shut-the-box", pub.ann, pub.bob, for_the_box=True)
    # Both throw nothing but ones, so every round is a tie.
    assert not is_over(await pub.finish(pub.ann, pub.bob, moves=12))
    monkeypatch.setattr(DerivedDice, "die", die)
    assert " wins!" in (await pub.finish(pub.ann, pub.bob)).text
    assert "The house" not in await shown(pub)


async def test_it_lapses_30_days_after_the_last_game_for_it(pub):
    await take_box(pub, pub.ann, pub.bob)
    await pub.wait(HELD_FOR / 2)
    lapses = pub.now + HELD_FOR
    await take_box(pub, pub.ann, pub.bob)
    await pub.wait(lapses - pub.now - 1)
    assert f"back to the house <t:{lapses:.0f}:R>" in await shown(pub)
    await pub.wait(1)
    assert "The house holds the box" in await shown(pub)
    await take_box(pub, pub.bob, pub.cid)
    assert "Bob holds the box" in await shown(pub)
