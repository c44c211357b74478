"""`/help` by topic."""

import re

from discord import app_commands

from cogs.kit.topics import every_command, in_order
from cogs.setup import find_cogs

TOPICS = in_order(kind.topic for kind in find_cogs())


def homeless(tree):
    housed = [command for topic in TOPICS for command in topic.among(tree)]
    return [command.qualified_name for command in every_command(tree) if command not in housed]


async def read_all(pub, user):
    page = await pub.slash(user, "help")
    texts = {}
    for option in page.selects[0]["options"]:
        await pub.world.select(user, page, option["value"])
        texts[option["value"]] = page.text
    return texts


async def test_every_command_is_in_a_topic(pub):
    tree = pub.bot.tree
    assert homeless(tree) == [], "name these in a cog's `topic`"

    @app_commands.command(description="New.")
    async def playful(interaction): ...

    tree.add_command(playful)
    assert homeless(tree) == ["playful"]


def test_no_two_topics_share_a_key():
    assert len({topic.key for topic in TOPICS}) == len(TOPICS)


async def test_topics_name_only_commands_that_exist(pub):
    for topic in TOPICS:
        for name in topic.commands:
            assert topic._replace(commands=(name,)).among(pub.bot.tree), name


async def test_commands_can_be_pressed_even_after_a_restart_that_does_not_sync(
    pub, mod, monkeypatch
):
    ids = {command.name: str(command.id) for command in await pub.bot.tree.fetch_commands()}
    monkeypatch.delattr(app_commands.CommandTree, "sync")
    await pub.restart()
    shown = dict(re.findall(r"</([^:]+):(\d+)>", "".join((await read_all(pub, mod)).values())))
    assert shown == {
        command.qualified_name: ids[command.qualified_name.split()[0]]
        for command in every_command(pub.bot.tree)
        if isinstance(command, app_commands.Command)
    }


async def test_only_moderators_are_shown_theirs(pub, mod):
    assert "</admin settings:" in (await read_all(pub, mod))["moderating"]
    players = await read_all(pub, pub.ann)
    assert "moderating" not in players and "</admin" not in "".join(players.values())


async def test_a_topic_leads_back_to_the_first_steps(pub):
    page = await pub.slash(pub.ann, "help")
    first = page.text
    await pub.world.select(pub.ann, page, "records")
    assert "</leaderboard:" in page.text and page.text != first
    await pub.world.select(pub.ann, page, "start")
    assert page.text == first
