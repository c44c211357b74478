"""How to play: one turn, from its first roll until it is stuck, and then a box that is shut."""

from functools import lru_cache
from itertools import combinations_with_replacement

from cogs.games import Page
from cogs.games.example import READER, Example
from cogs.games.shut_the_box.wording import closing_label, label
from cogs.kit.voice import tr, tr_n, translate
from rules.games.game import Roll
from rules.games.shut_the_box.box import Box, Tiles, without
from rules.games.shut_the_box.options import ONE_DIE, OPENING, SEVENS, SHUT_WINS
from rules.games.shut_the_box.position import ROLL_TWO, Contest, ShutTheBox
from rules.games.shut_the_box.rules import Rules
from rules.text.messages import Code, Listed, Number, msg

_CLOSING = {
    "any": msg("Shut any open tiles that **add up to the roll**."),
    "dice": msg("Shut the tile for **their total**, or **both tiles** that they show."),
    "one-tile": msg("Shut **one tile**: the number on either die, or their total."),
}
_SCORING = {
    "sum": msg("The open tiles are added up."),
    "digits": msg("The open tiles are read as one number."),
    "count": msg("Each open tile scores one."),
}
_ROLLS = tuple(combinations_with_replacement(range(1, 7), 2))


def pages(rules: Rules, quick_choices: int) -> list[Page]:
    start = Example(rules.begin(2, READER), label, quick_choices)
    first = start.roll(2, 3) if 2 in rules.box.at_start else start.roll(4, 5)
    second = first.play("shut", *first.moves[-1].numbers).roll(3, 6)
    return [_shutting(start, first), _rolling_on(first, second), _stuck(second), _winning(start)]


def _shutting(start: Example[ShutTheBox], rolled: Example[ShutTheBox]) -> Page:
    position, box = rolled.position, rolled.position.box
    aim = tr("Try to shut every tile. {roll} throws two dice.", roll=start.button(ROLL_TWO))
    here = tr(
        "Here you rolled {dice}, so your choice is {buttons}.",
        dice=Listed(position.current(READER).roll),
        buttons=Listed(rolled.buttons(), "or"),
    )
    words = [
        tr("Everyone plays at once. Press **My board** to get your own box.")
        if position.contest.together
        else "",
        f"{aim} {translate(_CLOSING[box.closing])}",
        _note(OPENING.choices[box.opening]) if box.opening != "any" else "",
        here,
    ]
    return Page(tr("Roll, and shut tiles"), position, words)


def _rolling_on(first: Example[ShutTheBox], second: Example[ShutTheBox]) -> Page:
    box, pressed = second.position.box, first.button(first.moves[-1])
    if first.joins_moves:
        here = tr("You pressed {button}, which also rolled again for you.", button=pressed)
    else:
        here = tr("You pressed {button}, and rolled again.", button=pressed)
    going_on = tr("Shut tiles stay shut. Your turn goes on for as long as you can use each roll.")
    if box.back_row:
        notes = [
            tr("A back tile can be shut once the tile before it is"),
            tr("You may roll one die once the exposed tiles add up to 6 or less"),
        ]
    else:
        notes = [ONE_DIE.choices[box.one_die]] if box.one_die != "never" else []
    words = [f"{here} {going_on}", "\n".join(map(_note, notes))]
    return Page(tr("Keep rolling"), second.position, words)


def _stuck(game: Example[ShutTheBox]) -> Page:
    box = game.position.box
    game = game.play("shut", *game.moves[0].numbers).roll(4, 4)
    while not game.position.turns[READER].ending:
        game = game.play("shut", *game.moves[0].numbers).roll(1, 1)
    turn = game.position.turns[READER]
    stuck = tr(
        "You rolled {dice}, which can shut nothing here. You are **stuck**, and your turn ends.",
        dice=Listed(turn.roll),
    )
    score = tr(
        "{scoring} You score **{score}**, and **lower is better**.",
        scoring=tr("The open tiles are added up, and those in front count double.")
        if box.back_row
        else _SCORING[box.scoring],
        score=Number(box.score(turn.open)),
    )
    sevens = _note(SEVENS.choices[box.sevens]) if box.sevens != "plain" else ""
    return Page(tr("Getting stuck"), game.position, [stuck, score, sevens])


def _winning(game: Example[ShutTheBox]) -> Page:
    box, contest = game.position.box, game.position.contest
    way = _way_to_shut(box, box.at_start)
    assert way, "the options refuse any box that cannot be shut"
    for roll, tiles in way:
        game = game.roll(*roll).play("shut", *tiles)
    words = [
        _goal(contest),
        tr(
            "Here {tiles} was the last move. You have **shut the box**, for a perfect 0.",
            tiles=Code(closing_label(way[-1][1])),
        ),
        _note(SHUT_WINS.choices[True]) if contest.shut_wins else "",
    ]
    return Page(tr("How to win"), game.position, words)


def _goal(contest: Contest) -> str:
    if contest.limit:
        return tr(
            "Your scores add up, round after round. Reach **{limit}** and you are out. The last "
            "one in wins.",
            limit=Number(contest.limit),
        )
    return tr_n(
        "Everyone has {count} turn, and the **lowest score** wins.",
        "Everyone has {count} turns, and the **lowest total** wins.",
        contest.rounds,
    )


def _note(rule: str) -> str:
    return f"- {translate(rule)}"


@lru_cache(maxsize=256)
def _way_to_shut(box: Box, left: Tiles) -> tuple[tuple[Roll, Tiles], ...] | None:
    """Lucky rolls, and what each shuts. The tiles that need a partner go first, with only one."""
    if not left:
        return ()
    steps = [(roll, tiles) for roll in _ROLLS for tiles in box.closings(left, roll)]
    steps.sort(key=lambda step: ({1, 7}.isdisjoint(map(abs, step[1])), len(step[1])))
    for roll, tiles in steps:
        if (rest := _way_to_shut(box, without(left, tiles))) is not None:
            return (roll, tiles), *rest
    return None
