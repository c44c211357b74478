"""Scenes of the leaderboards, with the most awkward names that a server might have."""

from storage import servers
from tests.screenshots.scenes import scene, scene_for_each
from tests.screenshots.stage import Shown
from tests.storage.leaderboards.regulars import Regulars

NAMES = (
    "Wilhelmina Featherstonehaugh III",
    "مریم احمدی ۱۳۷۰",
    "🎲🍺 Lucky 🍺🎲🎲🎲🎲🎲🎲",
    "Sam",
    "Sam",
    "\u3164",
    "🤖 Expert",
    "דניאל כהן (2)",
    "山田太郎の長い長い長い長い名前",
    "Bob",
    "Cid",
)
WEEK = 7 * 24 * 60 * 60


async def two_weeks_of_games(stage):
    """Played behind the bot's back. Ann, who is player 1, loses every time."""
    await stage.slash(stage.ann, "balance")
    regulars = Regulars(stage.bot.database, stage.env.guild.id, stage.bot.now())
    async with stage.bot.database.write(regulars.server) as tx:
        # In another language, Ann's friends are players already.
        friends = await servers.next_number(tx, "players", regulars.server) - 2
    await regulars.enrol(len(NAMES), name=lambda number: NAMES[number - friends - 2])
    for winners in ([5, 5, 5, 2, 2, 3, 6, 7, 9, 10, 11, 12], [2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 8, 9]):
        for turn, winner in enumerate(winners):
            loser = 1 if turn % 2 == 0 else friends + 12 - (winner == 12)
            await regulars.beat(friends + winner, loser, ante=25)
        regulars.now += WEEK
    async with stage.bot.database.write(regulars.server) as tx:  # they had no real channel
        await tx.run("UPDATE tables SET unseen_since = NULL, redraw_at = NULL")
        await tx.run("UPDATE servers SET roll_call_at = NULL")  # nor are they real members
    await stage.wait(WEEK + 3_600)


@scene_for_each(("league", "net", "average"))
async def leaderboard(board, stage):
    await two_weeks_of_games(stage)
    return await stage.slash(stage.ann, "leaderboard", board=board)


@scene
async def live_board(stage):
    await two_weeks_of_games(stage)
    await stage.slash(stage.ann, "admin live-board")
    public = [message for message in stage.channel.history() if not message.flags.ephemeral]
    return Shown(public[-1], stage.ann)
