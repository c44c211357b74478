"""The exact odds of a typed position."""

from collections.abc import Mapping
from typing import cast

from rules.game import Roll, Setting
from rules.options import check_each
from rules.refusal import Refusal
from rules.shut_the_box.box import Box, Tiles, in_front_of, without
from rules.shut_the_box.options import OPTIONS
from rules.shut_the_box.position import ROLL_ONE, ROLL_TWO
from rules.shut_the_box.rules import Rules
from rules.shut_the_box.solver import Plan, Solution, solved
from rules.words import listed, quoted

FIELDS = ("game", "rules", "open", "roll")
DICE = {1: "one die", 2: "two dice"}


def answer(query: Mapping[str, object]) -> dict[str, object]:
    """The two leading figures are those before the roll. Moves go by expected score."""
    if not set(query) <= set(FIELDS):
        raise Refusal(f"A position of Shut the Box has only {quoted(FIELDS)}.")
    box = _box(query.get("rules", {}))
    open_tiles = _open_tiles(box, query.get("open", list(box.all_open)))
    roll = None if query.get("roll") is None else _roll(box, open_tiles, query["roll"])

    solution = solved(box)
    odds = _odds(solution, open_tiles)
    if roll:
        moves = [
            {"shut": list(closing), **_odds(solution, without(open_tiles, closing))}
            for closing in box.closings(open_tiles, roll)
        ]
        moves.sort(key=lambda move: (move["expected_score"], -cast("float", move["shut_chance"])))
        return {**odds, "moves": moves}
    if not open_tiles:
        return {**odds, "moves": []}
    return {
        **odds,
        "dice": _best_dice(solution.for_score, open_tiles),
        "dice_to_shut": _best_dice(solution.for_shutting, open_tiles),
        "moves": [],
    }


def in_words(answer: Mapping[str, object]) -> str:
    if not answer["expected_score"]:
        return "The box is shut, and scores 0."
    if "dice" in answer:
        for_score, to_shut = (DICE[cast("int", answer[key])] for key in ("dice", "dice_to_shut"))
        aims = (
            "" if for_score == to_shut else f" for the lowest score, or {to_shut} to shut the box"
        )
        return f"With best play: {_figures(answer)}.\nRoll {for_score}{aims}."
    moves = cast("list[Mapping[str, object]]", answer["moves"])
    lines = [
        f"- Shut {' + '.join(map(_named, cast('list[int]', move['shut'])))}: {_figures(move)}"
        for move in moves
    ]
    heading = "With this roll, best first:" if moves else "This roll cannot be used: the turn ends."
    return "\n".join([f"Before the roll: {_figures(answer)}.", heading, *lines])


def _odds(solution: Solution, open_tiles: Tiles) -> dict[str, float]:
    return {
        "shut_chance": solution.shut_chance(open_tiles),
        "expected_score": solution.expected_score(open_tiles),
    }


def _best_dice(plan: Plan, open_tiles: Tiles) -> int:
    if not plan.graph.box.allows_one_die(open_tiles):
        return 2
    return plan.ranked(open_tiles, (ROLL_TWO, ROLL_ONE))[0][0].numbers[0]


def _box(chosen: object) -> Box:
    if not isinstance(chosen, Mapping):
        raise Refusal('`rules` must be an object, such as {"tiles": 12}.')
    check_each(OPTIONS, chosen)
    return Rules.from_options(chosen, Setting()).box


def _whole_numbers(given: object, field: str) -> tuple[int, ...]:
    if not isinstance(given, list) or any(type(number) is not int for number in given):
        raise Refusal(f"`{field}` must be a list of whole numbers.")
    return tuple(given)


def _open_tiles(box: Box, given: object) -> Tiles:
    tiles = _whole_numbers(given, "open")
    if not set(tiles) <= set(box.all_open):
        behind = f", and -1 to -{box.tiles} in the back row" if box.back_row else ""
        raise Refusal(f"`open` names a tile that this box lacks. It has 1 to {box.tiles}{behind}.")
    if len(set(tiles)) < len(tiles):
        raise Refusal("`open` names a tile twice.")
    hidden = [t for t in box.all_open if t < 0 and t not in tiles and in_front_of(t) in tiles]
    if hidden:
        raise Refusal(
            f"A back tile stays open until the tile before it is shut: add {listed(hidden)} "
            "to `open`."
        )
    return tuple(sorted(tiles))


def _roll(box: Box, open_tiles: Tiles, given: object) -> Roll:
    roll = _whole_numbers(given, "roll")
    if len(roll) not in DICE or not all(1 <= face <= 6 for face in roll):
        raise Refusal("`roll` must be one die or two, each from 1 to 6.")
    if not open_tiles:
        raise Refusal("The box is shut, so there is nothing to roll for.")
    if len(roll) == 1 and not box.allows_one_die(open_tiles):
        raise Refusal("These rules do not allow one die with these tiles open. Give both dice.")
    return roll


def _named(tile: int) -> str:
    return f"back {-tile}" if tile < 0 else str(tile)


def _figures(odds: Mapping[str, object]) -> str:
    chance = cast("float", odds["shut_chance"])
    percent = "under 0.01%" if 0 < chance < 0.0001 else f"{chance:.2%}"
    return f"{percent} to shut the box, expected score {odds['expected_score']:,.2f}"
