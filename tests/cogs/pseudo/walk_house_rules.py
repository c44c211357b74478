"""The house rules, and `/odds` under them."""

from unittest.mock import patch

from rules.games.shut_the_box.box import Box

BOX = "shut-the-box"
SHUT_WINS = {"shut-wins": True}


async def odds(walker):
    await walker.slash(walker.mod, f"admin house-rules {BOX}", opening="3-down", **SHUT_WINS)
    for typed in (
        {"roll": "4 5"},
        {"roll": "1 2 3"},
        {"open": "4", "runners": "7:1"},
        {"open": "4", "squares": "jump"},
        {"sevens": "unlucky", "closing": "dice"},
        {"squares": "forced", "markers": "/ 7:1", "runners": "7:1"},
        {"squares": "jump", "markers": "/ 7:1", "runners": "7:1"},
    ):
        await walker.slash(walker.ann, "odds", **typed)


async def tables(walker):
    for game, options in (
        (BOX, {"opening": "2-to-go", "sevens": "unlucky", "rounds": 2}),
        (BOX, {"opening": "3-down", "variant": "double-shutter", **SHUT_WINS}),
        ("cant-stop", {"squares": "forced"}),
    ):
        channel = walker.channel()
        table = await walker.game(
            f"play {game}", walker.ann, walker.bob, channel=channel, **options
        )
        await walker.slash(walker.cid, "rules", channel)
        await walker.play(table, 8)


async def a_shut_box_that_wins(walker):
    with patch.object(Box, "closings", lambda box, open_tiles, roll: (open_tiles[::-1],)):
        await walker.play(await walker.game(f"play {BOX}", walker.ann, walker.bob, **SHUT_WINS))
    for user in walker.ann, walker.bob:
        await walker.slash(user, "stats")
