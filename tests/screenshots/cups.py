"""Scenes of cups. The stage has no threads, so their matches take turns in the channel."""

from random import Random

from storage.cups import rows
from tests.screenshots.scenes import scene, scene_for_each
from tests.screenshots.stage import Shown

NAMES = "Eve Fay Gus Hal Ida Joe Kit Lou Max Nia Oli Pam".split()  # noqa: SIM905


def message(stage):
    shown = [Shown(m, stage.ann) for m in stage.channel.history() if not m.flags.ephemeral]
    return [each for each in shown if each.buttons and "Cup 1 ·" in each.text][-1]


async def entered(stage, size):
    names = [*NAMES, *(f"Regular {n}" for n in range(17, 65))]
    stage.players = [*stage.simulation.members, *map(stage.guest, names[: max(0, size - 4)])][:size]
    await stage.slash(stage.ann, "cup open shut-the-box", ante=25, prizes="70/30", pace="quick")
    for player in stage.players:
        await stage.press(player, message(stage), "Join")
    return message(stage)


async def played(stage, size, matches):
    """All but the final are resigned, which is quick."""
    await stage.press(stage.ann, await entered(stage, size), "Start")
    chance = Random(size)
    for number in range(1, matches + 1):
        await stage.wait(1)
        async with stage.bot.database.read() as tx:
            stored = await rows.load(tx, stage.env.guild.id, 1)
        match = next(match for match in stored.cup.matches if match.table)
        ids = [stored.people[player].user_id for player in match.people]
        pair = [player for player in stage.players if player.id in ids]
        for player in pair:
            await stage.press(player, stage.table, "Join")
        await stage.wait(1)
        if number == size - 1:
            stage.simulation.members.extend(pair)
            await stage.play()
        else:
            await stage.slash(chance.choice(pair), "table leave")
    await stage.wait(1)
    await stage.wait(5)
    return message(stage)


@scene
async def cup_entries(stage):
    return await entered(stage, 7)


@scene
async def cup_sweepstake(stage):
    await entered(stage, 4)
    return await stage.slash(stage.ann, "pool open", on="cup 1", entry=10)


@scene_for_each((3, 6, 16, 27))
async def cup_of(size, stage):
    return await played(stage, size, {3: 0, 6: 3, 16: 9, 27: 4}[size])


@scene
async def cup_won(stage):
    return await played(stage, 13, 12)


@scene
async def cup_whole_bracket(stage):
    return await stage.press(stage.ann, await played(stage, 27, 4), "Whole bracket")
