"""A second opinion: the same bot, in a simulated Discord that we did not write."""

import logging

import pytest
from discord import AppCommandOptionType as Type
from discord import app_commands

from cogs.kit.screen import Screen
from rules.games import GAMES
from rules.games.game import Setting
from tests import acting
from tests.screenshots.stage import open_stage


@pytest.fixture
def visit(tmp_path, caplog):
    """Entered by the test itself, as simcord keeps its clock in the task that opened it."""
    yield open_stage(tmp_path)
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.WARNING]


def commands_of(stage):
    every = stage.bot.tree.walk_commands()
    return {c.qualified_name: c for c in every if isinstance(c, app_commands.Command)}


def example(stage, parameter):
    if parameter.choices:
        return parameter.choices[0].value
    if parameter.type is Type.role:
        return stage.simulation.env.guild.create_role("Regular")
    return {
        Type.attachment: ("balances.csv", f"{stage.bob.id},5".encode()),
        Type.user: stage.bob,
        Type.channel: stage.channel,
        Type.integer: parameter.min_value or 1,
        Type.boolean: True,
        Type.string: "1",
    }[parameter.type]


async def test_the_commands_sync_and_some_are_for_managers_alone(visit):
    async with visit as stage:
        assert set(stage.ann.available_commands(stage.channel)) == set(commands_of(stage))
        assert set(stage.bob.available_commands(stage.channel)) == {
            name
            for name, command in commands_of(stage).items()
            if (command.root_parent or command).default_permissions is None
        }


@pytest.mark.parametrize("after_a_game", [False, True])
async def test_every_command_is_answered(visit, after_a_game):
    async with visit as stage:
        if after_a_game:
            await stage.game("shut-the-box", stage.bob, ante=10)
            await stage.play()
        for name, command in commands_of(stage).items():
            required = {p.display_name: example(stage, p) for p in command.parameters if p.required}
            result = await stage.ann.slash(stage.channel, name, **required)
            assert result.acknowledged, name
            assert result.response or result.modal, name


@pytest.mark.parametrize("game", [*GAMES, "night start"])
async def test_a_game_is_played_to_its_result(visit, game):
    async with visit as stage:
        seats = GAMES[game].rules({}, Setting()).most_seats if game in GAMES else 4
        guests = [stage.bob, stage.cid, stage.dee][: seats - 1]
        await stage.game(game, *guests, ante=10, pace="quick")
        assert acting.is_over(await stage.play())


async def test_a_computer_plays_by_the_clock(visit):
    async with visit as stage:
        await stage.press(stage.ann, await stage.lobby("shut-the-box"), "Add computer")
        await stage.press(stage.ann, stage.table, "Start")
        assert acting.is_over(await stage.play())


async def test_a_plain_message_can_be_edited_into_a_screen(visit):
    """A nudge is sent that way, so that a phone's notification has words."""
    async with visit as stage:
        sent = await stage.bot.get_channel(stage.channel.id).send("Your turn")
        await sent.edit(content=None, **Screen("The table").to_edit())
        (shown,) = stage.channel.history()
        assert not shown.content and shown.components[0].content == "The table"
