"""A game in progress: the public message, and the private board where all play at once."""

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.presses import UnknownPress
from cogs.kit.screen import FELT, GREY, MENU_SIZE, Button, Row, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_in
from cogs.table.screens.scene import Drawing, Scene, countdown
from rules.game import Move
from rules.table.actions import Press
from rules.table.play import presses

MOST_BUTTONS = 20
"""Past this, which only two rows of tiles can reach, the moves go in menus."""


def screen(scene: Scene) -> Screen:
    match = scene.table.game_on
    drawing = scene.drawing()
    if scene.together:
        prompt, controls = _who_is_playing(scene), rows([my_board(scene)])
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
        text.lines(scene.board.news(match.position, scene.players, None), prompt),
        *controls,
        scene.footer(),
        accent=FELT,
        drawing=drawing,
    )


def private_screen(scene: Scene, seat: int) -> Screen:
    table, match = scene.table, scene.table.game_on
    due = table.is_open and seat in match.due
    drawing = scene.drawing(seat)
    if due:
        prompt, controls = _prompt(scene, seat), _controls(scene, seat)
    elif not table.is_open:
        prompt, controls = tr("The game is over: see the channel."), []
    elif seat not in match.position.playing:
        prompt, controls = tr("You are out of this game."), []
    else:
        prompt = tr("Waiting for the others to finish this round.")
        controls = rows([my_board(scene)])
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


def encode_press(press: Press) -> str:
    return ",".join(map(str, press))


def decode_press(encoded: str) -> Press:
    try:
        return tuple(map(Move.parse, encoded.split(",")))
    except ValueError:
        raise UnknownPress from None


def _legend(scene: Scene, drawing: Drawing, viewer: int | None) -> str:
    """A text board has the words already."""
    if drawing.characters:
        return ""
    legend = scene.board.legend(scene.table.game_on.position, viewer)
    return legend and f"-# {legend}"


def _score(scene: Scene, seat: int) -> str:
    match, player = scene.table.game_on, scene.table.seats[seat].player
    score = tr("forfeited") if seat in match.forfeited else scene.board.score(match.position, seat)
    name = f"**{scene.name(player)}**" if seat in match.due else scene.name(player)
    return f"{scene.badge(seat)}{name} · {score}{scene.backing(player)}"


def _prompt(scene: Scene, index: int) -> str:
    seat = scene.table.seats[index]
    words = scene.board.prompt_for(scene.table.game_on.position, index, scene.call(seat.player))
    timer = countdown(None if seat.level else seat.deadline)
    return text.lines(f"👉 {words}", timer)


def _who_is_playing(scene: Scene) -> str:
    seats = [scene.table.seats[n] for n in sorted(scene.table.game_on.due)]
    deadlines = [seat.deadline for seat in seats if seat.deadline and not seat.level]
    names = ", ".join(scene.call(seat.player) for seat in seats)
    return text.lines(
        "👉 " + tr("Playing now: {players}", players=names), countdown(min(deadlines, default=None))
    )


def _controls(scene: Scene, seat: int) -> list[Row]:
    table = scene.table
    if table.seats[seat].level:
        return []
    position, offered = table.game_on.position, presses(table, seat)
    guard = table.number, seat, table.seats[seat].presses
    labels = {encode_press(press): scene.board.label(position, seat, press) for press in offered}
    hint = (
        button(tr_in("button", "Hint"), "hint", table.number)
        if table.allows_hints and offered[1:]
        else None
    )
    if len(offered) > MOST_BUTTONS:
        choices = list(labels.items())
        menus = [
            menu(tr("Choose a move"), dict(choices[n : n + MENU_SIZE]), "pick", *guard, n)
            for n in range(0, len(choices), MENU_SIZE)
        ]
        return [*menus, *rows([hint])]
    moves = [
        button(label, "move", *guard, encoded, style=_style(press))
        for press, (encoded, label) in zip(offered, labels.items(), strict=True)
    ]
    # Where each choice comes as "and roll" and "and stop", each pair gets a row.
    paired = len({press[0] for press in offered}) * 2 == len(offered)
    return [*rows(moves, each=2), *rows([hint])] if paired else rows([*moves, hint])


def _style(press: Press) -> ButtonStyle:
    last = press[-1]
    return ButtonStyle.primary if last.throws or last.numbers else ButtonStyle.success
