"""The exact odds of a typed position, for one game and with no limit of turns."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from rules.games.canoga import solved
from rules.games.canoga.boxes import BOX, ROLL_ONE, Boxes
from rules.games.game import Move, Roll
from rules.games.shut_the_box.box import Tiles
from rules.games.shut_the_box.words import tiles_in_words
from rules.refusal import Refusal
from rules.text.messages import Joined, Message, Percent, msg
from rules.text.words import quoted

_FIELDS = ("game", "rules", "open", "roll")


class Use(TypedDict):
    shut: NotRequired[list[int]]
    reopen: NotRequired[list[int]]
    win_chance: float


class Answer(TypedDict):
    win_chance: float
    """Before the roll."""
    moves: list[Use]
    dice: NotRequired[int]
    win_chance_if_stuck: NotRequired[float]
    """Only for a roll that cannot be used."""


def answer(query: Mapping[str, object]) -> Answer:
    if not set(query) <= set(_FIELDS):
        raise Refusal(
            msg("A position of Canoga has only {fields}.", fields=quoted(_FIELDS)),
            code="unknown-field",
        )
    if query.get("rules", {}) != {}:
        raise Refusal(msg("Canoga has no options, so leave out `rules`."), code="no-such-option")
    boxes = _boxes(query.get("open", [list(BOX.all_open)] * 2))
    chance = solved.win_chance(boxes)
    if query.get("roll") is None:
        best = max(boxes.throws(), key=lambda move: solved.chance_after(boxes, move))
        return {"win_chance": chance, "dice": best.numbers[0], "moves": []}
    roll = _roll(boxes, query["roll"])
    if moves := [_use(boxes, move) for move in boxes.uses(roll)]:
        return {"win_chance": chance, "moves": sorted(moves, key=lambda use: -use["win_chance"])}
    return {
        "win_chance": chance,
        "moves": [],
        "win_chance_if_stuck": solved.chance_with(boxes, sum(roll)),
    }


def in_words(answer: Answer) -> str:
    chance = _percent(answer["win_chance"])
    if "dice" in answer:
        odds = msg("With best play by both, you win this game {share} of the time.", share=chance)
        dice = msg("Roll one die.") if answer["dice"] == 1 else msg("Roll two dice.")
        return Joined("\n", [odds, dice])
    lines = [msg("Before the roll, you win this game {share} of the time.", share=chance)]
    if "win_chance_if_stuck" in answer:
        stuck = _percent(answer["win_chance_if_stuck"])
        lines.append(msg("This roll cannot be used, which leaves you {share}.", share=stuck))
    else:
        lines += [msg("With this roll, best first:"), *map(_use_in_words, answer["moves"])]
    return Joined("\n", lines)


def _use(boxes: Boxes, move: Move) -> Use:
    tiles, chance = list(move.numbers), solved.chance_after(boxes, move)
    if move.verb == "shut":
        return {"shut": tiles, "win_chance": chance}
    return {"reopen": tiles, "win_chance": chance}


def _use_in_words(use: Use) -> Message:
    chance = _percent(use["win_chance"])
    if "shut" in use:
        return msg("- Shut {tiles}: {odds}", tiles=tiles_in_words(use["shut"]), odds=chance)
    return msg("- Reopen {tiles}: {odds}", tiles=tiles_in_words(use["reopen"]), odds=chance)


def _percent(chance: float) -> str:
    return Percent(chance, 2)


def _boxes(given: object) -> Boxes:
    boxes = given if isinstance(given, list) and len(given) == 2 else []
    if boxes and all(isinstance(box, list) and set(map(type, box)) <= {int} for box in boxes):
        return Boxes(*map(_tiles, boxes))
    raise Refusal(
        msg(
            "`open` must be two lists of tiles, yours and then your rival's: {example}.",
            example="`[[1, 2], [3, 9]]`",
        ),
        code="not-two-boxes",
    )


def _tiles(tiles: list[int]) -> Tiles:
    if not set(tiles) <= set(BOX.all_open):
        raise Refusal(
            msg(
                "`open` names a tile that this box lacks. It has 1 to {highest}.", highest=BOX.tiles
            ),
            code="no-such-tile",
        )
    if len(set(tiles)) < len(tiles):
        raise Refusal(msg("`open` names a tile twice."), code="tile-twice")
    if not tiles:
        raise Refusal(msg("A box with no open tile has already won."), code="box-shut")
    return tuple(sorted(tiles))


def _roll(boxes: Boxes, given: object) -> Roll:
    roll = tuple(given) if isinstance(given, list) else ()
    if len(roll) not in (1, 2) or not all(type(face) is int and 1 <= face <= 6 for face in roll):
        raise Refusal(msg("`roll` must be one die or two, each from 1 to 6."), code="bad-roll")
    if len(roll) == 1 and ROLL_ONE not in boxes.throws():
        raise Refusal(
            msg("These rules do not allow one die with these tiles open. Give both dice."),
            code="one-die-not-allowed",
        )
    return roll
