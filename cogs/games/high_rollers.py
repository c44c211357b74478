"""How High Rollers looks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cogs.art.box import Build, draw_box
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.lettering import Style
from cogs.art.palette import ALARM, BRASS, FELT, MAPLE, WHITE, encode
from cogs.art.symbols import Figure, Symbol, put_figure, total_of
from cogs.games import Page, Picture, Player, tile_tips
from cogs.games.example import READER, Example
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.games.game import Move, Roll
from rules.games.high_rollers.position import (
    BOX,
    GAMES_TO_WIN,
    PASS,
    ROLL,
    Ending,
    HighRollers,
    is_double,
    rival_of,
)
from rules.games.high_rollers.rules import Rules
from rules.games.shut_the_box.box import Tiles
from rules.text.messages import Listed, msg, msg_in

USES_COLOURS = False

_BUILD = Build()


class _State(NamedTuple):
    headline: str
    sentence: str
    """For alt text."""
    symbol: Symbol | None = None


_STATES = {
    "shut": _State(msg("Box shut!"), msg("Box shut."), "star"),
    "stuck": _State(msg("Stuck"), msg("Stuck."), "no-entry"),
    "only-the-one": _State(msg("Only the 1"), msg("Only the 1."), "no-entry"),
    "timeout": _State(msg("Out of time"), msg("Out of time."), "hourglass"),
    "forfeit": _State(msg_in("noun", "Forfeit"), msg_in("noun", "Forfeit."), "flag"),
    "insured": _State(msg("Insured"), msg("Insured."), "shield"),
    "in-control": _State(msg("Roll or pass"), msg("Roll or pass.")),
    "passed-to": _State(msg("Must roll"), msg("Must roll.")),
}


class _Scene(NamedTuple):
    open: Tiles
    roll: Roll
    state: _State
    detail: str
    how: str = ""
    """How the game on show ended, if it has."""


def guide(rules: Rules) -> str:
    paragraphs = [
        tr(
            "Two players share one box, and control goes back and forth. In control, you roll two "
            "dice or pass them, and then your rival must roll. Whoever rolls shuts any open tiles "
            "that add up to the roll. Shut the last tile and you win the game. Get a roll that you "
            "cannot use and you lose it. If only the 1 is left, whoever is next in control wins."
        ),
        tr(
            "A double earns an insurance marker at once. When you cannot use a roll, a marker is "
            "spent and you roll again. The first to {games} games wins the match. Each game "
            "starts with no markers, and you take turns to open.",
            games=GAMES_TO_WIN,
        ),
        tr(
            "**Example.** Only 2 and 9 are open, and 7 rolls in 36 can be used, so you pass the "
            "dice. Your rival rolls two 3s, earns a marker and spends it, then rolls 4 and 1. "
            "You win."
        ),
    ]
    return "\n\n".join(paragraphs)


def pages(rules: Rules, quick_choices: int) -> list[Page]:
    start = Example(rules.begin(2, READER), label, quick_choices)
    first = start.roll(2, 3)
    double = first.play("shut", 5).roll(5, 6).play("shut", 8, 3).roll(5, 5)
    risky = double.play("shut", 6, 4).roll(2, 6).play("shut", 7, 1)
    won = risky.play("pass").roll(1, 4)

    shutting = [
        tr(
            "You and your rival share one box, and take turns. {roll} throws two dice.",
            roll=start.button(ROLL),
        ),
        tr("Shut any open tiles that **add up to the roll**."),
        tr(
            "Here you rolled {dice}, so your choice is {buttons}.",
            dice=Listed(first.position.roll),
            buttons=Listed(first.buttons(), "or"),
        ),
    ]
    insurance = [
        tr("If you get a roll that you cannot use, you **lose the game**."),
        tr(
            "But a double, like these two 5s, earns an insurance **marker**. It is spent in place "
            "of losing, and you roll again."
        ),
    ]
    passing = [
        tr("On your turn you may roll, or make your rival roll."),
        tr(
            "Here only 2 and 9 are open, so most rolls cannot be used. {roll} takes that risk "
            "yourself. {pass_on} gives it to your rival, who cannot pass back.",
            roll=risky.button(ROLL),
            pass_on=risky.button(PASS),
        ),
    ]
    winning = [
        tr(
            "You passed, and your rival rolled 1 and 4. Nothing makes 5 and they have no marker, "
            "so **you win the game**. You also win by shutting the last tile, or if only the 1 is "
            "left when your turn comes."
        ),
        tr("The first to {games} games wins the match.", games=GAMES_TO_WIN),
    ]
    return [
        Page(tr("Roll, and shut tiles"), first.position, shutting),
        Page(tr("Doubles insure you"), double.position, insurance),
        Page(tr("Roll or pass"), risky.position, passing),
        Page(tr("How to win"), won.position, winning),
    ]


def picture(position: HighRollers, players: Sequence[Player], viewer: int | None) -> Picture:
    scene, middle = _scene(position), _BUILD.felt_middle
    festive, spoilt = scene.how == "shut", scene.how == "stuck" or bool(position.insured)
    canvas = draw_box(_BUILD, [BOX.all_open], scene.open, costly=bool(scene.how), festive=festive)
    put_dice(canvas, (184, middle + 2), scene.roll or (UNTHROWN,) * 2, 140, FELT, spoilt=spoilt)
    colour = BRASS if festive else ALARM if scene.how else WHITE
    figure = Figure(scene.state.symbol) if scene.state.symbol else total_of(scene.roll)
    if scene.how or not position.due:
        put_figure(canvas, (512, middle + 2), figure, Style(102, colour, FELT), room=350)
    else:
        markers = Figure("shield", str(position.markers[position.seat]))
        put_figure(canvas, (512, middle - 24), figure, Style(72, colour, FELT), room=350)
        put_figure(canvas, (512, middle + 40), markers, Style(38, MAPLE, FELT), room=366)
    return Picture(encode(canvas), _alt_text(position, players))


def text(position: HighRollers, players: Sequence[Player], viewer: int | None) -> str:
    scene = _scene(position)
    row = " ".join(str(tile) if tile in scene.open else "·" for tile in BOX.all_open)
    dice = "".join(f"[{face}] " for face in scene.roll)
    headline = translate(scene.state.headline)
    return f"```\n{row}\n{'─' * len(row)}\n{dice}{headline}\n{scene.detail}\n```"


def news(position: HighRollers, players: Sequence[Player], viewer: int | None) -> str:
    names = [f"**{player.name}**" for player in players]
    lines = [_this_turn(position, names) if position.due else ""]
    if ending := _on_show(position):
        lines.insert(0, _result(ending, names, len(position.games)))
    return "\n".join(filter(None, lines))


def stage(position: HighRollers) -> str:
    if not position.due:
        return ""
    return tr("Game {game}, first to {games}", game=len(position.games) + 1, games=GAMES_TO_WIN)


def legend(position: HighRollers, viewer: int | None) -> str:
    """The scores already say what the shield stands for."""
    return ""


def prompt_for(position: HighRollers, seat: int, name: str) -> str:
    if position.roll:
        dice, total = _added(position.roll), sum(position.roll)
        return tr("{player} rolled {dice}: shut {total}", player=name, dice=dice, total=total)
    if position.may_pass:
        return tr("{player} is in control: roll, or pass the dice", player=name)
    if position.insured:
        return tr("{player} to roll again", player=name)
    return tr("{player} must roll", player=name)


def workings(position: HighRollers, seat: int) -> str:
    return ""


def tips(position: HighRollers, seat: int, offered: Sequence[Sequence[Move]]) -> dict[str, str]:
    if position.roll:
        return {"shut": tile_tips.for_pace(tile_tips.ADDING_UP, offered)}
    if position.may_pass:
        passing = tr(
            "Roll, or pass to make your rival roll. Whoever cannot use a roll loses the game, "
            "unless they hold a marker from a double."
        )
        return {"pass": passing}
    if position.insured:
        return {}
    return {"passed": tr("Your rival has passed the dice, so the risk of this roll is yours.")}


def score(position: HighRollers, seat: int) -> str:
    won, markers = f"**{_games(position.won(seat))}**", position.markers[seat]
    return f"{won} · 🛡️ {_markers(markers)}" if markers else won


def label(position: HighRollers, seat: int, press: Sequence[Move]) -> str:
    (move,) = press
    return move_name(position, seat, move)


def move_name(position: HighRollers, seat: int, move: Move) -> str:
    if move == PASS:
        return tr_in("button", "Pass the dice")
    return tr_in("button", "Roll") if move.throws else _added(move.numbers)


def _result(ending: Ending, names: Sequence[str], game: int) -> str:
    winner, loser = names[ending.winner], names[rival_of(ending.winner)]
    values = {"winner": winner, "loser": loser, "dice": _added(ending.roll), "game": game}
    if ending.how == "shut":
        return tr("🎉 {winner} rolled {dice}, **shut the box** and wins game {game}.", **values)
    if ending.how == "stuck":
        return tr("🎲 {loser} rolled {dice} and is stuck, so {winner} wins game {game}.", **values)
    if ending.how == "timeout":
        return tr("⌛ {loser} ran out of time, so {winner} wins game {game}.", **values)
    return tr("🎲 Only the 1 is left. {winner} is next, and so wins game {game}.", **values)


def _this_turn(position: HighRollers, names: Sequence[str]) -> str:
    roller = names[position.seat]
    if position.insured:
        dice = _added(position.insured)
        if is_double(position.insured):
            return tr(
                "🛡️ {player} rolled {dice} and is saved by insurance: "
                "a double pays for its own marker.",
                player=roller,
                dice=dice,
            )
        return tr(
            "🛡️ {player} rolled {dice} and is saved by insurance: one marker.",
            player=roller,
            dice=dice,
        )
    if position.roll and is_double(position.roll):
        return tr("🛡️ A double earns {player} a marker.", player=roller)
    if position.roll or position.may_pass:
        return ""
    return tr("{player} passed the dice.", player=names[position.control])


def _on_show(position: HighRollers) -> Ending | None:
    """The last game stays in the news until the next has had a roll."""
    untouched = position.open == BOX.all_open and not position.roll
    return position.games[-1] if position.games and untouched else None


def _scene(position: HighRollers) -> _Scene:
    # While the match goes on, the next decision is about a fresh box.
    if not position.due and (ending := _on_show(position)):
        detail = tr("Game {game} is over", game=len(position.games))
        return _Scene(ending.open, ending.roll, _STATES[ending.how], detail, ending.how)
    if not position.due:
        return _Scene(position.open, position.roll, _STATES["forfeit"], tr("The match is over"))
    if total := sum(position.roll):
        state = _State(tr("Rolled {total}", total=total), tr("Rolled {total}.", total=total))
    elif position.insured:
        state = _STATES["insured"]
    else:
        state = _STATES["in-control" if position.may_pass else "passed-to"]
    markers = position.markers[position.seat]
    detail = _markers(markers) if markers else tr_in("insurance", "No markers")
    return _Scene(position.open, position.roll or position.insured, state, detail)


def _alt_text(position: HighRollers, players: Sequence[Player]) -> str:
    scene = _scene(position)
    tiles = ", ".join(map(str, scene.open)) or tr_in("no tiles", "none")
    sentences = [tr("Open tiles: {tiles}.", tiles=tiles)]
    if scene.roll:
        sentences.append(tr("Dice: {dice}.", dice=Listed(scene.roll)))
    sentences.append(translate(scene.state.sentence))
    for seat, player in enumerate(players):
        values = {
            "player": player.plain_name,
            "games": _games(position.won(seat)),
            "markers": _markers(position.markers[seat]),
        }
        if position.due and seat == position.control:
            sentences.append(tr("{player} has {games} and {markers}, and is in control.", **values))
        else:
            sentences.append(tr("{player} has {games} and {markers}.", **values))
    return " ".join(sentences)


def _games(won: int) -> str:
    return tr_n("{count} game", "{count} games", won)


def _markers(held: int) -> str:
    return tr_n("{count} marker", "{count} markers", held)


def _added(numbers: Sequence[int]) -> str:
    return " + ".join(map(str, numbers))


if TYPE_CHECKING:
    from cogs.games import GameView, high_rollers

    _board: GameView[HighRollers, Rules] = high_rollers
