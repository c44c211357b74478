"""Each scene plays until there is something to see, and returns that message."""

from functools import partial

from rules.games import GAMES
from rules.games.shut_the_box.options import VARIANT
from tests import acting

SCENES = {}
BOX, CLIMB = "shut-the-box", "cant-stop"
MOST_TRIES = 200


def scene(play):
    SCENES[play.__name__.replace("_", "-")] = play
    return play


def scene_for_each(values):
    def add(play):
        for value in values:
            SCENES[f"{play.__name__.replace('_', '-')}-{value}"] = partial(play, value)
        return play

    return add


def has_a_choice(table):
    return len(acting.moves_on(table)) > 1


@scene_for_each(GAMES)
async def lobby(game, stage):
    return await stage.lobby(game, stage.bob, stage.cid, ante=25)


@scene_for_each(GAMES)
async def alone(game, stage):
    return await stage.lobby(game)


@scene
async def lobby_with_computer(stage):
    return await stage.press(stage.ann, await stage.lobby(CLIMB), "Add computer")


@scene
async def lobby_unusual(stage):
    return await stage.lobby(BOX, ante=25, variant="double-shutter", rounds=3, timer=3_600)


@scene
async def options(stage):
    table = await stage.lobby(BOX, variant="thai")
    return await stage.press(
        stage.ann, await stage.press(stage.ann, table, "Add computer"), "Options"
    )


@scene
async def options_with_guests(stage):
    return await stage.press(stage.ann, await stage.lobby(CLIMB, stage.bob), "Options")


@scene
async def challenge(stage):
    return await stage.lobby(BOX, against=stage.bob, ante=25)


@scene
async def challenge_menu(stage):
    return await stage.context_menu(stage.ann, "Challenge", stage.bob)


@scene
async def bet_slip(stage):
    await stage.lobby(BOX, stage.bob)
    await stage.slash(stage.cid, "bet", player=stage.bob, amount=30)
    return await stage.slash(stage.dee, "bet", player=stage.ann, amount=20)


@scene
async def computer_playing(stage):
    table = await stage.lobby(CLIMB, pace="normal")
    for label in ("Add computer", "Start"):
        await stage.press(stage.ann, table, label)
    await stage.play(20)
    return await stage.play(until=lambda table: "Skip" in acting.labels(table))


@scene_for_each(GAMES)
async def first_turn(game, stage):
    return await stage.game(game, stage.bob)


@scene
async def mid_turn_box(stage):
    await stage.game(BOX, stage.bob, stage.cid, ante=25, rounds=3)
    await stage.play(until=lambda table: "round 2" in table.text.lower())
    await stage.play(5)
    return await stage.play(until=has_a_choice)


@scene
async def mid_turn_climb(stage):
    await stage.game(CLIMB, stage.bob, ante=25)
    await stage.play(60)
    return await stage.play(until=lambda table: "steps at risk" in table.text)


@scene
async def bust_box(stage):
    first = acting.whose_turn(await stage.game(BOX, stage.bob), [stage.ann, stage.bob])
    return await stage.play(until=lambda table: not acting.whose_turn(table, [first]))


@scene
async def bust_climb(stage):
    await stage.game(CLIMB, stage.bob)
    table = await stage.play(40)
    due = acting.whose_turn(table, [stage.ann, stage.bob])
    return await stage.play(
        until=lambda table: not acting.whose_turn(table, [due]),
        choose=lambda table: acting.moves_on(table)[0],
    )


@scene
async def shut_box(stage):
    for _ in range(MOST_TRIES):
        await stage.game(BOX, stage.bob, pace="quick")
        if "shut the box!" in (table := await stage.play()).text:
            return table
        await stage.wait(60)
    raise AssertionError("nobody shut the box")


@scene_for_each(GAMES)
async def win(game, stage):
    await stage.game(game, stage.bob, ante=25, pace="quick")
    return await stage.play()


@scene
async def side_pool(stage):
    await stage.lobby(BOX, stage.bob, ante=25)
    await stage.slash(stage.cid, "bet", player=stage.ann, amount=40)
    await stage.slash(stage.dee, "bet", player=stage.bob, amount=15)
    return stage.table


@scene
async def win_with_side_pool(stage):
    await stage.press(stage.ann, await side_pool(stage), "Start")
    return await stage.play()


@scene_for_each((BOX, CLIMB))
async def quick(game, stage):
    await stage.game(game, stage.bob, pace="quick")
    return await stage.play(2 if game == BOX else 20)


@scene_for_each(GAMES)
async def text_board(game, stage):
    for player in stage.ann, stage.bob:
        await stage.slash(player, "me settings", board="text")
    await stage.game(game, stage.bob)
    return await stage.play({BOX: 3, CLIMB: 70}.get(game, 1))


@scene_for_each([name for name in VARIANT.choices if name != "plain"])
async def variant(name, stage):
    table = await stage.game(BOX, stage.bob, variant=name)
    if "My board" not in acting.labels(table):
        return await stage.play(3)
    await stage.play_round([stage.ann])
    return stage.table


@scene
async def canoga(stage):
    await stage.game("canoga", stage.bob)
    return await stage.play(
        until=lambda table: "shut or reopen" in table.text and len(table.buttons) < 8
    )


@scene
async def high_rollers(stage):
    await stage.game("high-rollers", stage.bob)
    return await stage.play(3)


@scene
async def nudge(stage):
    await stage.game(BOX, stage.bob)
    await stage.wait(21)
    return stage.table


@scene_for_each(GAMES)
async def first_choice(game, stage):
    await stage.game(game, stage.bob)
    return await stage.play(1)


@scene_for_each((BOX, CLIMB))
async def hint(game, stage):
    await stage.game(game, hints="on")
    table = await stage.play(until=lambda table: "Hint" in acting.labels(table))
    return await stage.press(stage.ann, table, "Hint")


@scene_for_each((BOX, CLIMB))
async def review(game, stage):
    return await stage.press(stage.ann, await win(game, stage), "Review")


@scene
async def help(stage):
    return await stage.slash(stage.ann, "help")


@scene_for_each(GAMES)
async def rules(game, stage):
    return await stage.slash(stage.ann, "rules", game=game)


@scene_for_each(("leaderboard", "stats", "history", "balance"))
async def after_games(command, stage):
    for _ in range(6):
        await stage.game(BOX, stage.bob, stage.cid, stage.dee, ante=25, pace="quick")
        await stage.play()
        await stage.wait(3_600)
    return await stage.slash(stage.ann, command)


def crowd(stage):
    """With Ann they make fifty, and their names are as long as Discord allows."""
    return [stage.guest(f"Regular_{n:02} of the *Saloon* Bar 🍺") for n in range(2, 51)]


@scene
async def night_lobby(stage):
    return await stage.lobby("night start", *crowd(stage), ante=10)


@scene
async def night_standings(stage):
    guests = crowd(stage)
    await stage.game("night start", *guests, ante=10, rounds=3, pace="quick")
    await stage.play_round([stage.ann, *guests])
    await stage.play_round(guests[:10])
    return stage.table


@scene
async def night_board(stage):
    table = await stage.game("night start", *crowd(stage), ante=10, pace="quick")
    return await stage.press(stage.ann, table, "My board")


@scene
async def night_podium(stage):
    guests = crowd(stage)
    await stage.game("night start", *guests, ante=10, rounds=1, pace="quick", prizes="50/30/20")
    while not acting.is_over(stage.table):
        await stage.play_round([stage.ann, *guests])
    return stage.table
