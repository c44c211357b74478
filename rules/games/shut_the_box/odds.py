"""The exact odds of a typed position."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from rules.games.game import Roll, Setting
from rules.games.options import check_each
from rules.games.shut_the_box.box import Box, Tiles, in_front_of, without
from rules.games.shut_the_box.options import OPTIONS
from rules.games.shut_the_box.position import ROLL_ONE, ROLL_TWO
from rules.games.shut_the_box.rules import Rules
from rules.games.shut_the_box.solver import Plan, Solution, solved
from rules.games.shut_the_box.words import tiles_in_words
from rules.refusal import Refusal
from rules.text.messages import Joined, Listed, Number, Percent, msg
from rules.text.words import quoted

FIELDS = ("game", "rules", "open", "roll")
DICE = {1: "one die", 2: "two dice"}


class _Figures(TypedDict):
    shut_chance: float
    expected_score: float


class _Closing(_Figures):
    shut: list[int]


class _Answer(_Figures):
    dice: NotRequired[int]
    dice_to_shut: NotRequired[int]
    moves: list[_Closing]
    best_to_shut: NotRequired[list[int]]


def answer(query: Mapping[str, object]) -> _Answer:
    """The two leading figures are those before the roll. Moves go by expected score."""
    if not set(query) <= set(FIELDS):
        raise Refusal(
            msg("A position of Shut the Box has only {fields}.", fields=quoted(FIELDS)),
            code="unknown-field",
        )
    rules = _rules(query.get("rules", {}))
    box = rules.box
    open_tiles = _open_tiles(box, query.get("open", list(box.at_start)))
    roll = None if query.get("roll") is None else _roll(box, open_tiles, query["roll"])

    solution = solved(box)
    before = _odds(solution, open_tiles)
    found = _Answer(
        shut_chance=before["shut_chance"], expected_score=before["expected_score"], moves=[]
    )
    if roll:
        moves: list[_Closing] = [
            {"shut": list(closing), **_odds(solution, without(open_tiles, closing))}
            for closing in box.closings(open_tiles, roll)
        ]
        moves.sort(key=lambda move: (move["expected_score"], -move["shut_chance"]))
        found["moves"] = moves
        if moves and rules.contest.shut_wins:
            found["best_to_shut"] = max(moves, key=lambda move: move["shut_chance"])["shut"]
    elif open_tiles:
        found["dice"] = _best_dice(solution.for_score, open_tiles)
        found["dice_to_shut"] = _best_dice(solution.for_shutting, open_tiles)
    return found


def in_words(answer: _Answer) -> str:
    if not answer["expected_score"]:
        return msg("The box is shut, and scores 0.")
    if "dice" in answer:
        odds = msg("With best play: {odds}.", odds=_figures(answer))
        return Joined("\n", [odds, _what_to_roll(answer["dice"], answer["dice_to_shut"])])
    lines = [
        msg("- Shut {tiles}: {odds}", tiles=tiles_in_words(move["shut"]), odds=_figures(move))
        for move in answer["moves"]
    ]
    heading = (
        msg("With this roll, best first:")
        if lines
        else msg("This roll cannot be used: the turn ends.")
    )
    if "best_to_shut" in answer:
        tiles = tiles_in_words(answer["best_to_shut"])
        lines.append(msg("For the best chance to win outright, shut {tiles}.", tiles=tiles))
    return Joined("\n", [msg("Before the roll: {odds}.", odds=_figures(answer)), heading, *lines])


def _what_to_roll(for_score: int, to_shut: int) -> str:
    if for_score == to_shut:
        return msg("Roll one die.") if for_score == 1 else msg("Roll two dice.")
    if for_score == 1:
        return msg("Roll one die for the lowest score, or two dice to shut the box.")
    return msg("Roll two dice for the lowest score, or one die to shut the box.")


def _odds(solution: Solution, open_tiles: Tiles) -> _Figures:
    return {
        "shut_chance": solution.shut_chance(open_tiles),
        "expected_score": solution.expected_score(open_tiles),
    }


def _best_dice(plan: Plan, open_tiles: Tiles) -> int:
    if not plan.graph.box.allows_one_die(open_tiles):
        return 2
    return plan.ranked(open_tiles, (ROLL_TWO, ROLL_ONE))[0][0].numbers[0]


def _rules(chosen: object) -> Rules:
    if not isinstance(chosen, Mapping):
        raise Refusal(
            msg("`rules` must be an object, such as {example}.", example='{"tiles": 12}'),
            code="rules-not-object",
        )
    check_each(OPTIONS, chosen)
    return Rules.from_options(chosen, Setting())


def _whole_numbers(given: object, field: str) -> tuple[int, ...]:
    if not isinstance(given, list) or any(type(number) is not int for number in given):
        raise Refusal(
            msg("`{field}` must be a list of whole numbers.", field=field), code="not-whole-numbers"
        )
    return tuple(given)


def _open_tiles(box: Box, given: object) -> Tiles:
    tiles = _whole_numbers(given, "open")
    if not set(tiles) <= set(box.all_open):
        raise Refusal(_no_such_tile(box), code="no-such-tile")
    if len(set(tiles)) < len(tiles):
        raise Refusal(msg("`open` names a tile twice."), code="tile-twice")
    hidden = [t for t in box.all_open if t < 0 and t not in tiles and in_front_of(t) in tiles]
    if hidden:
        raise Refusal(
            msg(
                "A back tile stays open until the tile before it is shut: add {tiles} to `open`.",
                tiles=Listed(hidden),
            ),
            code="back-tile-hidden",
        )
    return tuple(sorted(tiles))


def _roll(box: Box, open_tiles: Tiles, given: object) -> Roll:
    roll = _whole_numbers(given, "roll")
    if len(roll) not in DICE or not all(1 <= face <= 6 for face in roll):
        raise Refusal(msg("`roll` must be one die or two, each from 1 to 6."), code="bad-roll")
    if not open_tiles:
        raise Refusal(msg("The box is shut, so there is nothing to roll for."), code="box-shut")
    if len(roll) == 1 and not box.allows_one_die(open_tiles):
        raise Refusal(
            msg("These rules do not allow one die with these tiles open. Give both dice."),
            code="one-die-not-allowed",
        )
    return roll


def _no_such_tile(box: Box) -> str:
    if box.back_row:
        return msg(
            "`open` names a tile that this box lacks. "
            "It has 1 to {highest}, and -1 to -{highest} in the back row.",
            highest=box.tiles,
        )
    return msg("`open` names a tile that this box lacks. It has 1 to {highest}.", highest=box.tiles)


def _figures(odds: _Figures) -> str:
    chance, score = odds["shut_chance"], odds["expected_score"]
    tiny = 0 < chance < 0.0001
    return msg(
        "{chance} to shut the box, expected score {score}",
        chance=msg("under {least}", least=Percent(0.0001, 2)) if tiny else Percent(chance, 2),
        score=Number(score, 2),
    )
