"""The lines of the message round the boxes, its buttons, and the guide."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.games import Player
from cogs.games.canoga._scene import ending_on_show, scene_of
from cogs.kit.voice import tr, tr_in, tr_n
from rules.games.canoga.boxes import ROLL_ONE
from rules.games.canoga.position import Canoga, Ending, Turn, rival_of
from rules.games.canoga.rules import Rules
from rules.games.game import Move
from rules.text.messages import Listed

_WARNING_TURNS = 20


def guide(rules: Rules) -> str:
    paragraphs = [
        tr(
            "Each player has a box of 9 tiles, which stays as it is between turns. Roll two dice, "
            "or choose one once your own 7, 8 and 9 are shut. Then either **shut** open tiles of "
            "your own that add up to the roll, or **reopen** shut tiles of your rival's that do. "
            "If you can, you must. Roll on until you can do neither."
        ),
        tr(
            "Shut your last tile, or reopen your rival's last shut tile, and you win the game. "
            "After {turns} turns the lower sum of open tiles wins, and a tie goes to whoever "
            "started. Running out of time loses the game. The first to {games} games wins the "
            "match, and you take turns to start.",
            turns=rules.limits.most_turns,
            games=rules.limits.games_to_win,
        ),
        tr(
            "**Example.** Your rival has shut only 2 and 6, and you roll 8. You could shut your "
            "own 8, but reopening their 6 and 2 wins the game."
        ),
    ]
    return "\n\n".join(paragraphs)


def stage(position: Canoga) -> str:
    if not position.due:
        return ""
    game, games = len(position.games) + 1, position.limits.games_to_win
    return tr("Game {game}, first to {games}", game=game, games=games)


def news(position: Canoga, players: Sequence[Player], viewer: int | None) -> str:
    names = [f"**{player.name}**" for player in players]
    if ending := ending_on_show(position):
        return _result(ending, names, len(position.games))
    if not position.due or position.latest is None:
        return ""
    lines = [_turn(position.latest, names[position.latest.seat])]
    if position.turns_left <= _WARNING_TURNS:
        lines.append(
            tr_n(
                "⌛ {count} turn is left, and then the lower open sum wins.",
                "⌛ {count} turns are left, and then the lower open sum wins.",
                position.turns_left,
            )
        )
    return "\n".join(filter(None, lines))


def legend(position: Canoga, viewer: int | None) -> str:
    scene = scene_of(position)
    if scene.state == "rolled" and any(m.verb == "reopen" for m in position.moves(scene.seat)):
        return tr("Gold numbers can be reopened.")
    return tr("Red numbers were just reopened.") if any(scene.reopened) else ""


def prompt_for(position: Canoga, seat: int, name: str) -> str:
    moves = position.moves(seat)
    if not position.roll:
        if ROLL_ONE in moves:
            return tr("{player} to roll, one die or two", player=name)
        return tr("{player} to roll", player=name)
    values = {"player": name, "total": sum(position.roll)}
    verbs = {move.verb for move in moves}
    if verbs == {"shut"}:
        return tr("{player} rolled {total}: shut tiles", **values)
    if verbs == {"reopen"}:
        return tr("{player} rolled {total}: reopen tiles", **values)
    return tr("{player} rolled {total}: shut or reopen", **values)


def workings(position: Canoga, seat: int) -> str:
    return ""


def score(position: Canoga, seat: int) -> str:
    games = tr_n("{count} game", "{count} games", position.won(seat))
    return f"{tr('box {letter}', letter=letter_of(seat))} · **{games}**"


def label(position: Canoga, seat: int, press: Sequence[Move]) -> str:
    move = press[0]
    name = move_name(position, seat, move)
    return f"🏆 {name}" if not move.throws and position.boxes.won_by(move) else name


def move_name(position: Canoga, seat: int, move: Move) -> str:
    if move.throws:
        return tr_in("button", "Roll one die") if move == ROLL_ONE else tr_in("button", "Roll")
    if move.verb == "shut":
        return tr_in("button", "Shut {tiles}", tiles=_added(move.numbers))
    return tr_in("button", "Reopen {tiles}", tiles=_added(move.numbers))


def _turn(turn: Turn, name: str) -> str:
    """Once it has ended, so that whoever comes back to the table can see what they missed."""
    if not turn.stuck_on:
        return ""
    values = {
        "player": name,
        "dice": _added(turn.stuck_on),
        "shut": Listed(turn.shut),
        "reopened": Listed(turn.reopened),
    }
    if turn.shut and turn.reopened:
        return tr("🎲 {player} shut {shut}, reopened {reopened}, and is stuck on {dice}.", **values)
    if turn.shut:
        return tr("🎲 {player} shut {shut}, and is stuck on {dice}.", **values)
    if turn.reopened:
        return tr("🎲 {player} reopened {reopened}, and is stuck on {dice}.", **values)
    return tr("🎲 {player} rolled {dice} and is stuck.", **values)


def _result(ending: Ending, names: Sequence[str], game: int) -> str:
    winner, loser = names[ending.winner], names[rival_of(ending.winner)]
    values = {"winner": winner, "loser": loser, "dice": _added(ending.roll), "game": game}
    if ending.how == "shut":
        return tr("🎉 {winner} rolled {dice}, **shut the box** and wins game {game}.", **values)
    if ending.how == "reopened":
        return tr(
            "🎉 {winner} rolled {dice}, **reopened the last tile** and wins game {game}.", **values
        )
    if ending.how == "timeout":
        return tr("⌛ {loser} ran out of time, so {winner} wins game {game}.", **values)
    if len(set(map(sum, ending.open))) == 1:
        return tr("⌛ The turns ran out in a tie. {winner} started, so wins game {game}.", **values)
    return tr("⌛ The turns ran out. {winner} has the lower sum, and wins game {game}.", **values)


def _added(numbers: Sequence[int]) -> str:
    return " + ".join(map(str, numbers))
