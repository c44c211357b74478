"""What a chat has, in each kind of chat: how long it is kept, its language and its words."""

import re

import pytest

from bot import audit
from storage.servers import removals
from tests.acting import labels
from tests.cogs.daily import playing
from tests.cogs.pseudo.english import texts_in
from tests.cogs.pseudo.walker import Walker

DAY = 24 * 60 * 60
ONLY_IN_SERVERS = re.compile(r"(?i)(this|whole) server|moderator|/admin|thread|<#")


async def test_a_restart_calls_off_no_game(pub):
    pub.move_to(pub.chat(pub.ann, pub.bob))
    await pub.game("canoga", pub.ann, pub.bob, ante=20)
    await pub.restart()
    await pub.wait(60)
    await pub.finish(pub.ann, pub.bob)
    assert {await pub.wallet(pub.ann), await pub.wallet(pub.bob)} == {480, 520}


async def test_a_chat_is_kept_for_a_year_after_any_use_at_one_write_a_day(pub, monkeypatch):
    put_off, writes = removals.put_off, []
    monkeypatch.setattr(removals, "put_off", lambda *given: writes.append(1) or put_off(*given))
    pub.move_to(pub.chat(pub.ann, pub.bob))
    await pub.slash(pub.ann, "daily")
    await pub.restart(down_for=300 * DAY)
    for _ in range(3):
        await pub.wait(DAY / 2 - 1)
        await pub.slash(pub.ann, "help")
    assert len(writes) == 2
    await pub.wait(366 * DAY)
    assert await pub.wallet(pub.ann) == 600
    await pub.wait(DAY)
    assert await pub.wallet(pub.ann) is None


async def test_the_audit_looks_at_chats(pub):
    pub.move_to(pub.chat(pub.ann))
    await pub.slash(pub.ann, "daily")
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE accounts SET balance = 7 WHERE kind = 'wallet'")
    assert (await audit.problems(pub.database))[0].startswith(f"Chat {pub.here.id}: ")


async def test_a_table_keeps_its_openers_language(pub):
    ann, bob = pub.ann, pub.world.install(pub.bob)
    ann.locale, bob.locale = "de", "fr"
    pub.move_to(pub.chat(ann, bob))
    first = await pub.slash(ann, "play canoga")
    heading, (join, leave, *_) = first.text.splitlines()[0], labels(first)
    assert join == "Mitspielen"
    await pub.restart()
    await pub.press(bob, first, join)
    assert first.text.startswith(heading) and "Bob" in first.text
    for player in bob, ann:
        await pub.press(player, first, leave)

    second = await pub.slash(bob, "play canoga")
    assert "Rejoindre" in labels(second)
    await pub.press(bob, second, labels(second)[1])
    await pub.slash(bob, "me settings", language="en")
    assert "Join" in labels(await pub.slash(bob, "play canoga"))


@pytest.mark.parametrize("friends", [0, 1, 2])
async def test_only_somebody_in_the_chat_can_be_challenged(pub, friends):
    pub.move_to(pub.chat(pub.ann, *[pub.bob, pub.cid][:friends]))
    refusal = await pub.slash(pub.ann, "play canoga", against=pub.dee)
    assert "not in this chat" in refusal.text and await pub.wallet(pub.dee) is None
    if friends:
        offer = await pub.world.context_menu(pub.ann, pub.here, "Challenge", pub.bob)
        await pub.press(pub.ann, offer.message, "Canoga")
        assert "Reserved for Bob" in pub.table().text


async def test_a_lobby_in_the_bots_own_dm_waits_for_no_friend(pub):
    pub.move_to(pub.chat(pub.ann))
    table = await pub.lobby("canoga", pub.ann)
    assert "Only computers can join" in table.text and "Join" not in labels(table)
    await pub.press(pub.ann, table, "Add computer")
    assert "Start" in labels(table) and "Join" not in labels(table)


async def test_the_daily_box_is_shared_and_has_no_recap(pub):
    pub.move_to(pub.chat(pub.ann, pub.world.install(pub.bob)))
    await pub.wait(DAY / 2 - 60)  # so that a token is still good at midnight
    for player in pub.ann, pub.bob:
        await pub.press(player, await playing.play(pub, player), "Share")
    await pub.wait(120)
    await pub.wait(60)
    assert len(pub.here.history()) == 2


@pytest.mark.parametrize(
    ("friends", "game"), [(0, "shut-the-box"), (1, "high-rollers"), (2, "canoga")]
)
async def test_nothing_speaks_of_what_only_a_server_has(pub, friends, game):
    walker, guests = Walker(pub, set()), [pub.bob, pub.cid][:friends]
    here = pub.move_to(pub.chat(pub.ann, *guests))
    table = await walker.lobby(f"play {game}", pub.ann, *guests[:1], ante=10)
    for guest in guests[1:]:
        await walker.explore(guest, table)
    for command in (f"play {game}", "games", "me erase"):
        await walker.slash(pub.ann, command)
    await walker.press(pub.ann, table, "start")
    await walker.play(table)
    await walker.explore(pub.ann, table)
    for command in walker.commands:
        if not command.startswith(("play", "me erase")):
            await walker.every_command(pub.ann, here, starting=command)
            pub.now += 20  # or she would be asking too often
    await walker.slash(pub.ann, "verify", game=9)
    await walker.slash(pub.ann, "play daily")

    sent = [call for call in pub.world.calls if "/applications/" not in call.path]
    lines = {line for call in sent for text in texts_in(call.body) for line in text.splitlines()}
    assert not list(filter(ONLY_IN_SERVERS.search, lines))
    assert not [call.path for call in sent if call.path.startswith(("/channels", "/guilds"))]
    assert await audit.problems(pub.database) == []
