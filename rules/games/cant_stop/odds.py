"""The odds and the best play for a typed position. The first player listed is climbing."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NotRequired, TypedDict

from rules.games.cant_stop.mountain import AT_THE_FOOT, COLUMNS, RUNNERS, Heights, Mountain
from rules.games.cant_stop.position import ROLL, CantStop
from rules.games.cant_stop.rules import OPTIONS, Rules
from rules.games.cant_stop.turn import best_move, climbed, turn_of
from rules.games.game import Roll, Setting
from rules.games.options import check_each
from rules.refusal import Refusal
from rules.text.messages import Joined, Percent, msg
from rules.text.words import quoted

FIELDS = ("game", "rules", "markers", "runners", "roll")
CLIMBER = 0


class _Choice(TypedDict):
    climb: list[int]
    then: str


class _Answer(TypedDict):
    advance_chance: float
    moves: list[_Choice]
    then: NotRequired[str]
    must_roll: NotRequired[bool]


def answer(query: Mapping[str, object]) -> _Answer:
    """`advance_chance` is exact, and is that before the roll. The order of moves is estimated."""
    if not set(query) <= set(FIELDS):
        raise Refusal(
            msg("A position of Can't Stop has only {fields}.", fields=quoted(FIELDS)),
            code="unknown-field",
        )
    position = _with_markers(_rules(query.get("rules", {})), query.get("markers", [{}]))
    position = _with_runners(position, query.get("runners", {}))
    advance_chance = float(1 - position.bust_chance(CLIMBER))
    if query.get("roll") is None:
        then = best_move(position, CLIMBER).verb
        found: _Answer = {"advance_chance": advance_chance, "moves": [], "then": then}
        if position.held_in(CLIMBER):
            found["must_roll"] = True
        return found

    position = replace(position, roll=_roll(query["roll"]))
    moves: list[_Choice] = [
        {
            "climb": list(move.numbers),
            "then": best_move(climbed(position, CLIMBER, move), CLIMBER).verb,
        }
        for move in turn_of(position, CLIMBER).gains(position, CLIMBER)
    ]
    return {"advance_chance": advance_chance, "moves": moves}


def in_words(answer: _Answer) -> str:
    chance = answer["advance_chance"]
    odds = msg(
        "{climb} to climb, {bust} to go bust", climb=Percent(chance, 1), bust=Percent(1 - chance, 1)
    )
    if "then" in answer:
        rolls = answer["then"] == ROLL.verb
        advice = msg("The expert would roll.") if rolls else msg("The expert would stop.")
        if "must_roll" in answer:
            advice = msg("A runner is on a rival's marker, so you must roll.")
        return Joined("\n", [msg("The next roll: {odds}.", odds=odds), advice])
    lines = list(map(_move_in_words, answer["moves"]))
    heading = (
        msg("With this roll, the expert's choice first:") if lines else msg("This roll is a bust.")
    )
    return Joined("\n", [msg("Before the roll: {odds}.", odds=odds), heading, *lines])


def _move_in_words(move: _Choice) -> str:
    columns = " & ".join(map(str, move["climb"]))
    if move["then"] == ROLL.verb:
        return msg("- Climb {columns}, then roll", columns=columns)
    return msg("- Climb {columns}, then stop", columns=columns)


def _rules(chosen: object) -> Rules:
    if not isinstance(chosen, Mapping):
        raise Refusal(
            msg("`rules` must be an object, such as {example}.", example='{"board": "classic"}'),
            code="rules-not-object",
        )
    check_each(OPTIONS, chosen)
    return Rules.from_options(chosen, Setting())


def _with_markers(rules: Rules, given: object) -> CantStop:
    if not isinstance(given, list) or not 1 <= len(given) <= rules.most_seats:
        raise Refusal(
            msg(
                "`markers` must be a list with 1 to {most} players' markers.", most=rules.most_seats
            ),
            code="bad-markers",
        )
    rules.check_seats(len(given), starting=True)
    mountain = rules.mountain
    markers = tuple(_heights(_steps(mountain, own, "markers")) for own in given)
    position = replace(rules.begin(len(given), CLIMBER), markers=markers)
    conquests = [position.conquered(seat) for seat in range(len(given))]
    if max(map(len, conquests)) >= mountain.to_win:
        raise Refusal(
            msg(
                "This game is over: a player has conquered {columns} columns.",
                columns=mountain.to_win,
            ),
            code="position-over",
        )
    if mountain.squares != "share":
        for seat, own in enumerate(markers):
            _refuse_shared_steps(position, seat, enumerate(own))
    if mountain.claims == "own":
        return position
    closed = frozenset[int]().union(*conquests)
    for column in sorted(closed):
        if sum(own[column] > 0 for own in markers) > 1:
            raise Refusal(
                msg(
                    "Column {column} is conquered, so with `claims: all` "
                    "it can hold only one marker.",
                    column=column,
                ),
                code="column-shared",
            )
    return replace(position, closed=closed)


def _with_runners(position: CantStop, given: object) -> CantStop:
    runners, room = _steps(position.mountain, given, "runners").items(), position.room(CLIMBER)
    if len(runners) > RUNNERS:
        raise Refusal(
            msg("There are only {runners} runners.", runners=RUNNERS), code="too-many-runners"
        )
    for column, at in runners:
        if not room[column]:
            raise Refusal(
                msg("Column {column} is closed, so it can have no runner.", column=column),
                code="column-closed",
            )
        if at <= (marker := position.markers[CLIMBER][column]):
            raise Refusal(
                msg(
                    "The runner in column {column} must be above step {step}.",
                    column=column,
                    step=marker,
                ),
                code="runner-too-low",
            )
    if position.mountain.squares == "jump":
        _refuse_shared_steps(position, CLIMBER, runners)
    return replace(position, runners=tuple(sorted(runners)))


def _refuse_shared_steps(position: CantStop, seat: int, pieces: Iterable[tuple[int, int]]) -> None:
    mountain = position.mountain
    for column, at in pieces:
        if at in mountain.taken(position.markers, seat, column):
            raise Refusal(
                msg(
                    "With `squares: {rule}`, two players cannot both be on step {step} "
                    "of column {column}.",
                    rule=mountain.squares,
                    step=at,
                    column=column,
                ),
                code="step-shared",
            )


def _heights(steps: Mapping[int, int]) -> Heights:
    return tuple(steps.get(column, foot) for column, foot in enumerate(AT_THE_FOOT))


def _steps(mountain: Mountain, given: object, field: str) -> dict[int, int]:
    if not isinstance(given, Mapping):
        raise Refusal(
            msg('`{field}` must give steps by column, such as {{"7": 3}}.', field=field),
            code="steps-not-object",
        )
    columns, heights = {str(column): column for column in COLUMNS}, {}
    for name, step in given.items():
        if name not in columns:
            raise Refusal(
                msg("`{field}` names a column that is not one of 2 to 12.", field=field),
                code="no-such-column",
            )
        top = mountain.tops[columns[name]]
        if type(step) is not int or not 0 <= step <= top:
            raise Refusal(
                msg(
                    "In `{field}`, column {column} takes a whole number of steps up to {top}.",
                    field=field,
                    column=name,
                    top=top,
                ),
                code="bad-step",
            )
        heights[columns[name]] = step
    return heights


def _roll(given: object) -> Roll:
    faces = given if isinstance(given, list) else []
    if len(faces) != 4 or not all(type(face) is int and 1 <= face <= 6 for face in faces):
        raise Refusal(msg("`roll` must be four dice, each from 1 to 6."), code="bad-roll")
    return tuple(faces)
