"""A game in progress: the public message, and the private board where all play at once."""

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.presses import UnknownPress
from cogs.kit.screen import FELT, GREY, MENU_SIZE, Button, Row, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_in
from cogs.table.screens import absence
from cogs.table.screens.how_to_play import how_to_play
from cogs.table.screens.scene import Drawing, Scene, countdown
from rules.games.game import Move
from rules.table import silence
from rules.table.actions import Press
from rules.table.play import presses
from rules.text.messages import Moment

MOST_BUTTONS = 20
"""Past this, which takes two rows of tiles, the moves go in menus."""
_MOST_TOLD = 10


def screen(scene: Scene) -> Screen:
    match = scene.table.game_on
    drawing = scene.drawing()
    if scene.together:
        prompt, controls = (
            _who_is_playing(scene),
            rows([my_board(scene), _skip(scene), *_asides(scene), resign(scene)]),
        )
    else:
        (seat,) = match.due
        prompt, controls = _prompt(scene, seat), _controls(scene, seat)
    return scene.screen(
        scene.heading(),
        *drawing.parts,
        text.lines(
            _legend(scene, drawing, None),
            *(_score(scene, seat) for seat in range(len(scene.table.seats))),
            scene.stakes(),
        ),
        divider(),
        text.lines(news(scene), prompt),
        *controls,
        scene.footer(),
        accent=FELT,
        drawing=drawing,
    )


def private_screen(scene: Scene, seat: int) -> Screen:
    table, match = scene.table, scene.table.game_on
    due = table.is_running and seat in match.due
    drawing = scene.drawing(seat)
    if due:
        prompt, controls = _prompt(scene, seat), _controls(scene, seat)
    elif not table.is_running:
        prompt, controls = tr("The game is over: see the channel."), []
    elif seat not in match.position.playing:
        prompt, controls = tr("You are out of this game."), []
    else:
        prompt = tr("Waiting for the others to finish this round.")
        controls = rows([my_board(scene), how_to_play(table.number)])
    return Screen(
        scene.heading(),
        *drawing.parts,
        text.lines(
            _legend(scene, drawing, seat),
            tr("You · {score}", score=scene.board.score(match.position, seat)),
            scene.board.news(match.position, scene.players, seat),
            prompt,
        ),
        *controls,
        accent=FELT if due else GREY,
        files=drawing.files,
    )


def my_board(scene: Scene) -> Button:
    return button(
        tr_in("button", "My board"), "board", scene.table.number, style=ButtonStyle.primary
    )


def resign(scene: Scene) -> Button:
    return button(tr_in("button", "Resign"), "resign", scene.table.number)


def news(scene: Scene) -> str:
    """How the last turn ended. One that was played in one go must not hide the turn before it."""
    position, turn = scene.table.game_on.position, scene.table.whole_turn
    earlier = scene.board.news(turn.follows, scene.players, None) if turn and turn.follows else ""
    return text.lines(earlier, _account(scene), scene.board.news(position, scene.players, None))


def encode_press(press: Press) -> str:
    return ",".join(map(str, press))


def decode_press(encoded: str) -> Press:
    try:
        return tuple(map(Move.parse, encoded.split(",")))
    except ValueError:
        raise UnknownPress from None


def _account(scene: Scene) -> str:
    turn, position = scene.table.whole_turn, scene.table.game_on.position
    if turn is None:
        return ""
    # The board's news tells of the rest: a stop, a pass, or the roll that could not be used.
    choices = [move for move in turn.moves if move.numbers and not move.throws]
    names = [scene.board.move_name(position, turn.seat, move) for move in choices]
    if not names:
        return ""
    if len(names) > _MOST_TOLD:
        names = ["…", *names[-_MOST_TOLD:]]
    player = f"**{scene.name(scene.table.seats[turn.seat].player)}**"
    moves = " → ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names)
    return "⏩ " + tr("{player} played {moves}.", player=player, moves=moves)


def _skip(scene: Scene) -> Button | None:
    table, match = scene.table, scene.table.game_on
    # An untimed table may not be redrawn after a restart, and Skip then brings it up to date.
    is_prompt = (table.terms.quick or table.whole_turn) and not table.terms.untimed
    if is_prompt or not match.due & match.computers:
        return None
    return button(tr_in("button", "Skip"), "skip", table.number, match.position.turn)


def _asides(scene: Scene) -> list[Button | None]:
    """Claim is there before it works, because nothing can redraw the table by then."""
    table = scene.table
    claim = button(tr_in("button", "Claim"), "claim", table.number)
    return [how_to_play(table.number), claim if silence.claim_from(table) else None]


def _legend(scene: Scene, drawing: Drawing, viewer: int | None) -> str:
    """A text board has the words already."""
    if drawing.characters:
        return ""
    legend = scene.board.legend(scene.table.game_on.position, viewer)
    return legend and f"-# {legend}"


def _score(scene: Scene, seat: int) -> str:
    match, player = scene.table.game_on, scene.table.seats[seat].player
    if seat in match.forfeited:
        score = absence.forfeit_label(scene.table, seat)
    else:
        score = scene.board.score(match.position, seat)
    name = scene.players[seat].name
    if seat in match.due:
        name = f"**{name}**"
    return f"{scene.badge(seat)}{name} · {score}{scene.backing(player)}"


def _prompt(scene: Scene, index: int) -> str:
    seat = scene.table.seats[index]
    words = scene.board.prompt_for(scene.table.game_on.position, index, scene.call(seat.player))
    timer = _time_left(scene, None if seat.level else seat.deadline)
    workings = None if seat.level else scene.board.workings(scene.table.game_on.position, index)
    return text.lines(
        f"👉 {words}",
        workings,
        _tip(scene, index),
        timer,
        timer and absence.last_warning(scene.table, index),
    )


def _tip(scene: Scene, index: int) -> str:
    table, seat = scene.table, scene.table.seats[index]
    if seat.level or not scene.tutor:
        return ""
    if table.terms.game_name in scene.sitting.people[seat.player].finished:
        return ""
    tips = scene.board.tips(table.game_on.position, index, presses(table, index))
    return scene.tutor.line((scene.sitting.server, table.number, index), seat.presses, tips)


def _who_is_playing(scene: Scene) -> str:
    seats = [scene.table.seats[n] for n in sorted(scene.table.game_on.due)]
    deadlines = [seat.deadline for seat in seats if seat.deadline and not seat.level]
    names = ", ".join(scene.call(seat.player) for seat in seats)
    return text.lines(
        "👉 " + tr("Playing now: {players}", players=names),
        _time_left(scene, min(deadlines, default=None)),
    )


def _time_left(scene: Scene, deadline: float | None) -> str:
    if deadline and scene.table.terms.untimed:
        when = Moment(deadline)
        return "-# ⏳ " + tr("With no move, a rival can **Claim** a forfeit {when}", when=when)
    return countdown(deadline)


def _controls(scene: Scene, seat: int) -> list[Row]:
    table = scene.table
    if table.seats[seat].level:
        return rows([_skip(scene), how_to_play(table.number), resign(scene)])
    position, offered = table.game_on.position, presses(table, seat)
    guard = table.number, seat, table.seats[seat].presses
    labels = {encode_press(press): scene.board.label(position, seat, press) for press in offered}
    hint = (
        button(tr_in("button", "Hint"), "hint", table.number)
        if table.allows_hints and offered[1:]
        else None
    )
    others = [how_to_play(table.number)] if scene.together else [*_asides(scene), resign(scene)]
    # In a row of their own, where a thumb that is going for a move will not land.
    extras = rows([hint, *others])
    if len(offered) > MOST_BUTTONS:
        choices = list(labels.items())
        menus = [
            menu(tr("Choose a move"), dict(choices[n : n + MENU_SIZE]), "pick", *guard, n)
            for n in range(0, len(choices), MENU_SIZE)
        ]
        return [*menus, *extras]
    own: list[Button] = []
    attacks: list[Button] = []
    for press, (encoded, label) in zip(offered, labels.items(), strict=True):
        attacking = press[0].verb in table.terms.game.attacks
        style = ButtonStyle.danger if attacking else _style(press)
        (attacks if attacking else own).append(button(label, "move", *guard, encoded, style=style))
    # Where each choice comes as "and roll" and "and stop", each pair gets a row.
    paired = len({press[0] for press in offered}) * 2 == len(offered)
    return [*rows(own, each=2 if paired else 5), *rows(attacks), *extras]


def _style(press: Press) -> ButtonStyle:
    last = press[-1]
    return ButtonStyle.primary if last.throws or last.numbers else ButtonStyle.success
