"""How to play: a short game, in which each player shuts and reopens tiles."""

from cogs.art.pieces import letter_of
from cogs.games import Page
from cogs.games.canoga.wording import label
from cogs.games.example import READER, Example
from cogs.kit.voice import tr
from rules.games.canoga.boxes import ROLL_TWO
from rules.games.canoga.rules import Rules
from rules.games.game import Move
from rules.text.messages import Listed


def pages(rules: Rules, quick_choices: int) -> list[Page]:
    start = Example(rules.begin(2, READER), label, quick_choices)
    first = start.roll(2, 3)
    stuck = first.play("shut", 3, 2).roll(4, 5).play("shut", 9).roll(1, 1)
    rivals_turn = stuck.roll(4, 4).play("shut", 6, 2).roll(1, 1).play("reopen", 2).roll(1, 1)
    attack = rivals_turn.roll(2, 4)
    last = attack.play("reopen", 6).roll(1, 1)

    shutting = [
        tr(
            "Each player has a box, and here yours is {letter}. {roll} throws two dice.",
            letter=letter_of(READER),
            roll=start.button(ROLL_TWO),
        ),
        tr("Shut any open tiles that **add up to the roll**."),
        tr(
            "Here you rolled {dice}, so your choice is {buttons}.",
            dice=Listed(first.position.roll),
            buttons=Listed(first.buttons(), "or"),
        ),
    ]
    rolling_on = [
        tr("The button that uses a roll also rolls again for you.") if first.joins_moves else "",
        tr(
            "Roll on until you cannot use a roll. Here your open tiles cannot make 2, so you are "
            "**stuck**, and your rival plays. Your box stays as it is."
        ),
        tr("Once your 7, 8 and 9 are shut, you may roll one die."),
    ]
    reopening = [
        tr("A roll can instead **reopen** your rival's shut tiles, if they add up to it."),
        tr(
            "Here you rolled 6, and your rival has shut 2 and 6. {shut} helps you, and {reopen} "
            "sets them back.",
            shut=attack.button(Move("shut", (6,))),
            reopen=attack.button(Move("reopen", (6,))),
        ),
    ]
    winning = [
        tr(
            "Shut **your last tile**, or reopen your rival's **last shut tile**, and you win the "
            "game. Here only their 2 is shut, so {button} wins.",
            button=last.button(Move("reopen", (2,))),
        ),
        tr("The first to {games} games wins the match.", games=rules.limits.games_to_win),
    ]
    return [
        Page(tr("Roll, and shut tiles"), first.position, shutting),
        Page(tr("Getting stuck"), stuck.position, rolling_on),
        Page(tr("Reopen your rival's tiles"), attack.position, reopening),
        Page(tr("How to win"), last.position, winning),
    ]
