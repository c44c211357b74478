from discord.ext import commands

from cogs.kit.stats_section import StatsSection
from storage.leaderboards import profile
from tests.storage.leaderboards.regulars import BOX
from tests.wire.messages import walk
from tests.wire.model import Perm


async def test_stats_show_a_career_with_its_chart(pub, regulars):
    for winner, loser in [(2, 1), (1, 2), (2, 1), (2, 1)]:
        await regulars.beat(winner, loser, ante=10)
    stats = await pub.slash(pub.ann, "stats", player=pub.bob)
    (average,) = (await regulars.read(profile.load, 2)).averages
    total, turns = average.standing.total, average.standing.turns
    for part in (
        "### Bob",
        "Games **4** · wins **3** of 4 (75%)",
        "Winning streak **2** · best **2**",
        "Net **+20** · biggest pot **20**",
        "**Rating**\nShut the Box **1,5",
        "(provisional)",
        f"**{total / turns:.2f}** points a turn\n-# {total} in {turns} turn",
        "**Against Ann**\nAhead **3** · level **0** · behind **1**",
    ):
        assert part in stats.text
    assert stats.files[0].data.startswith(b"\x89PNG")
    (gallery,) = (part for part in walk(stats.components) if "items" in part)
    assert "Tokens: from 500 to 520" in gallery["items"][0]["description"]


async def test_without_attach_files_the_chart_is_told_in_words(pub, regulars):
    await regulars.game(BOX, 1, 2)
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    stats = await pub.slash(pub.ann, "stats")
    assert not stats.files and "Shut the Box rating: from 1,500 to 1," in stats.text
    assert "over 1 game," in stats.text
    assert "Against" not in stats.text


async def test_somebody_who_has_not_played(pub, regulars):
    assert "Games **0**" in (await pub.slash(pub.ann, "stats")).text
    answer = await pub.slash(pub.ann, "stats", player=pub.world.user("*Eve*"))
    assert answer.ephemeral and answer.text == "\\*Eve\\* has not played here yet."


async def test_the_record_against_each_level_of_computer(pub, regulars):
    wins = 0
    for _ in range(4):
        wins += 1 in (await regulars.game(BOX, 1, computers=1)).table.winners
    text = (await pub.slash(pub.ann, "stats")).text
    assert "**Against computers**" in text and text.count("🤖") == 1
    assert f" · won **{wins}** of 4 ({wins / 4:.0%})" in text
    assert "computers" not in (await pub.slash(pub.bob, "stats")).text


async def test_any_cog_can_add_a_section(pub, regulars):
    class Darts(commands.Cog, StatsSection):
        async def stats_section(self, tx, server, person):
            return "**Darts**\n180" if person.name == "Bob" else None

    await pub.bot.add_cog(Darts())
    assert "**Darts**\n180" in (await pub.slash(pub.ann, "stats", player=pub.bob)).text
    assert "Darts" not in (await pub.slash(pub.ann, "stats")).text


async def test_rules_are_told_in_words(pub, regulars):
    await regulars.game(BOX, 1, scoring="digits", **{"one-die": "never"})
    await regulars.game("cant-stop", 1)
    text = (await pub.slash(pub.ann, "stats")).text
    assert "· 9 tiles, always two dice, scored as digits" in text
    assert "· 10-step board, columns stay open, 3 columns" in text
