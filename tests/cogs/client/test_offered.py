"""Which commands and buttons work where, and by whose install."""

from tests.cogs.help.test_topics import read_all
from tests.wire import Perm
from tests.wire.messages import walk

IN_CHATS = {
    *("play", "Challenge", "table", "games", "bet", "daily", "balance", "leaderboard"),
    *("stats", "history", "verify", "me", "help", "rules", "odds"),
}


def links(message):
    return {part["label"]: part["url"] for part in walk(message.components) if "url" in part}


def offered(pub, user, channel):
    return {command["name"] for command in pub.world.offered(user, channel)}


def ignore_declarations(world):
    for command in world.commands[None]:
        command |= {"contexts": [0, 1, 2], "integration_types": [0, 1]}


async def everything(pub):
    async with pub.database.read() as tx:
        return {
            table: [tuple(row) for row in await tx.rows(f"SELECT * FROM {table}")]
            for table in await tx.tables()
        }


async def test_a_chat_is_offered_its_own_commands_and_no_others(pub):
    for friends in (), (pub.bob,), (pub.bob, pub.cid):
        assert offered(pub, pub.ann, pub.chat(pub.ann, *friends)) == IN_CHATS
    assert offered(pub, pub.ann, pub.here) > IN_CHATS


async def test_what_is_for_servers_is_refused_in_a_chat_before_anything_is_stored(pub):
    page = await pub.slash(pub.ann, "help", pub.chat(pub.ann, pub.bob))
    page.channel = unused = pub.chat(pub.ann, pub.cid)
    ignore_declarations(pub.world)
    before = await everything(pub)
    answers = [
        await pub.slash(pub.ann, "give", unused, player=pub.cid, amount=5),
        await pub.slash(pub.ann, "admin check", unused),
        await pub.slash(pub.ann, "pool list", unused),
    ]
    for verb in "checklist", "language", "shop-list", "box-challenge", "cup-join:1":
        answers.append((await pub.world.press(pub.ann, page, f"pd:{verb}")).message)
    await pub.idle()
    assert all(each.ephemeral and "only in a server" in each.text for each in answers)
    assert await everything(pub) == before and not pub.world.rejected


async def test_help_in_a_chat_offers_only_what_works_there(pub, mod):
    pub.move_to(pub.chat(mod, pub.bob))
    topics = await read_all(pub, mod)
    assert set(topics) == {"playing", "learning", "tokens", "records", "account"}
    assert not any(f"</{name}" in "".join(topics.values()) for name in ("give", "shop", "box"))
    assert "pd:top-hall" not in str((await pub.slash(mod, "leaderboard")).components)
    steps = await pub.slash(mod, "help")
    assert "pd:checklist" not in str(steps.components)
    assert "Play a friend" in str(steps.components)
    assert "Play a friend" not in str((await pub.slash(mod, "help", pub.chat(mod))).components)
    for label in "Privacy", "Report a problem":
        words = (await pub.press(mod, steps, label)).text.lower()
        assert "whoever runs" in words and "server" not in words and "moderator" not in words


async def test_a_server_that_lacks_the_bot_is_told_how_to_play_and_nothing_is_stored(pub):
    world, owner = pub.world, pub.world.user("Own", Perm.USUAL | Perm.MANAGE_GUILD)
    channel = world.channel(guild=world.guild(has_app=False, locale="fr"))
    thread, before = world.channel(parent=channel), await everything(pub)
    world.install(owner)
    for place in channel, thread:
        for command in "play cant-stop", "daily", "help":
            answer = await pub.slash(owner, command, place)
            assert answer.ephemeral and "has not added the bot" in answer.text
    assert list(links(answer)) == ["Add to a server", "Play in a DM"]
    assert (await world.context_menu(owner, thread, "Challenge", pub.bob)).message.ephemeral
    assert "not added" in (await world.press(owner, answer, "pd:daily-box")).message.text
    ignore_declarations(world)
    assert await world.autocomplete(owner, thread, "night schedule", "day", day="") == []
    await pub.idle()
    assert await everything(pub) == before and not world.rejected


async def test_a_personal_install_is_no_way_round_a_bar(pub, mod):
    await pub.slash(mod, "admin bar", player=pub.world.install(pub.ann), reason="Cheating")
    answer = await pub.slash(pub.ann, "play cant-stop")
    assert answer.ephemeral and "barred" in answer.text


async def test_user_install_is_offered_from_the_first_start_that_allows_it(pub):
    world = pub.world
    del world.application["integration_types_config"]["1"]
    await pub.restart()
    assert {tuple(command["integration_types"]) for command in world.commands[None]} == {(0,)}
    assert offered(pub, pub.ann, world.dm(pub.ann)) == IN_CHATS
    assert not links(await pub.slash(pub.ann, "help"))

    world.allow_user_install()
    await pub.restart()
    assert "integration_type=1" in links(await pub.slash(pub.ann, "help"))["Add to my apps"]
    assert offered(pub, pub.ann, pub.chat(pub.ann, pub.bob)) == IN_CHATS
    assert not links(await pub.slash(pub.ann, "help")) and not world.rejected
