"""How to play: one turn, from its first roll to a bust, and then a game that is won."""

from cogs.art.pieces import letter_of
from cogs.games import Page
from cogs.games.cant_stop.guide import CLAIMS, SQUARES
from cogs.games.cant_stop.wording import label, move_name
from cogs.games.example import READER, Example
from cogs.kit.voice import tr, translate
from rules.games.cant_stop.position import ROLL, STOP, CantStop
from rules.games.cant_stop.rules import Rules
from rules.text.messages import Code, Listed

_EASIEST_COLUMNS = (7, 6, 8, 5, 9)


def pages(rules: Rules, quick_choices: int) -> list[Page]:
    start = Example(rules.begin(2, READER), label, quick_choices)
    first = start.roll(1, 4, 2, 6)
    third = first.play("climb", 5, 8).roll(2, 4, 4, 4).play("climb", 6, 8).roll(3, 3, 6, 6)
    climbed = third.play("climb", 6)
    return [_pairs(first), _roll_or_stop(third, climbed), _bust(climbed), _winning(start)]


def _pairs(rolled: Example[CantStop]) -> Page:
    choices = {m.numbers: Code(move_name(rolled.position, READER, m)) for m in rolled.moves}
    pairing = tr(
        "You race up the numbered columns. **Roll** throws four dice, which you split into **two "
        "pairs**. Each pair's sum is a column."
    )
    here = tr(
        "Here 1 + 4 and 2 + 6 make {choice}: a white **runner** climbs one step in each of those "
        "columns. The same dice also make {others}.",
        choice=choices.pop((5, 8)),
        others=Listed(choices.values(), "or"),
    )
    return Page(tr("Four dice make two pairs"), rolled.position, [pairing, here])


def _roll_or_stop(rolled: Example[CantStop], climbed: Example[CantStop]) -> Page:
    runners = tr(
        "You have only **three runners** each turn. Here they are in columns {columns}, so no "
        "other column can be climbed.",
        columns=Listed(dict(climbed.position.runners)),
    )
    shown, climb = (rolled, rolled.moves) if rolled.joins_moves else (climbed, ())
    roll, stop = shown.button(*climb, ROLL), shown.button(*climb, STOP)
    if climb:
        choices = tr(
            "These dice make 6. One button does two things:\n"
            "- {roll} climbs, then rolls again.\n"
            "- {stop} climbs, then ends your turn, keeping your steps as markers.",
            roll=roll,
            stop=stop,
        )
    else:
        choices = tr(
            "After each climb, you choose:\n"
            "- {roll} tries for more.\n"
            "- {stop} ends your turn, and your markers move up to the runners for good.",
            roll=roll,
            stop=stop,
        )
    return Page(tr("Roll on, or stop"), shown.position, [runners, choices])


def _bust(climbed: Example[CantStop]) -> Page:
    before = climbed.position
    bust = tr(
        "You rolled on, and no pair of these dice makes {columns}. That is a **bust**: your turn "
        "ends, and you lose its {steps} steps.",
        columns=Listed(dict(before.runners), "or"),
        steps=before.at_risk(READER),
    )
    safe = tr("Earlier turns' steps are safe. Buttons show your risk.")
    squares = translate(SQUARES.get(before.mountain.squares, ""))
    return Page(tr("Going bust"), climbed.roll(1, 1, 2, 2).position, [bust, safe, squares])


def _winning(game: Example[CantStop]) -> Page:
    mountain = game.position.mountain
    for column in _EASIEST_COLUMNS[: mountain.to_win]:
        if game.seat != READER:
            game = game.roll(2, 2, 5, 5).play("climb", 4, 10).play("stop")
        while room := game.position.room(READER)[column]:
            pair = column // 2, column - column // 2
            game = game.roll(*pair, *pair).play("climb", *[column] * min(room, 2))
        game = game.play("stop")
    conquering = tr("Stop with a runner at the top of a column, and you **conquer** it.")
    winning = tr(
        "Conquer **{count} columns** and you win. Here {player} has won with {columns}.",
        count=mountain.to_win,
        player=letter_of(READER),
        columns=Listed(game.position.conquered(READER)),
    )
    words = [f"{conquering} {translate(CLAIMS[mountain.claims])}", winning]
    return Page(tr("How to win"), game.position, words)
