"""The lobby, on one screen of a phone: the board, what is unusual, the seats and the pot."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import cast

from discord import ButtonStyle

from cogs.games import Player, view_of
from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.screen import FELT, Row, Screen, button, divider, picture, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens.how_to_play import how_to_play
from cogs.table.screens.scene import BOARD_FILE, Drawing, Scene
from rules.games.coach import Level
from rules.games.game import Game, Rules
from rules.games.options import AnyOption, Value
from rules.refusal import Refusal
from rules.table import Table, Terms, actions, lobby, timing
from rules.table.current_tuning import COLOURS
from rules.table.terms import HINTS, PACE, PRIZES
from rules.text.messages import Duration, Listed, Moment, Number


def screen(scene: Scene) -> Screen:
    table, drawing = scene.table, _drawing(scene)
    heading = text.lines(
        "### " + tr("{game} · waiting for players", game=scene.title),
        f"<@&{scene.role_ping}>" if scene.role_ping else None,
    )
    goal = how_to_win(table)
    unusual = " · ".join(line for line in _unusual(table) if line != goal)
    rules = text.lines(goal, f"-# {unusual}" if unusual else None)
    bottom, footer = text.lines(scene.stakes(), _what_next(scene)), scene.footer()
    room = MOST_CHARACTERS - text.length(heading + rules + bottom + footer) - 50
    seated, *more = text.fitted(lambda width: _seats(scene, width), room, scene.name_width)
    return scene.screen(
        heading,
        *drawing.parts,
        rules,
        divider(),
        text.lines(seated, "…" if more else None, bottom),
        *_buttons(scene),
        footer,
        accent=FELT,
        drawing=drawing,
    )


def how_to_win(table: Table) -> str:
    game = table.terms.game
    return translate(game.goal(table.terms.chosen, table.setting) if game.goal else game.summary)


def terms_in_words(table: Table) -> list[str]:
    terms = table.terms
    hints = HINTS.of(terms.chosen) == "on" and table.allows_hints
    lines = [
        tr("Everyone plays at once, each on a private board") if terms.night else "",
        *table.rules.in_words(),
        PRIZES.choices[PRIZES.of(terms.chosen)] if terms.night and terms.ante else "",
        tr("The winner holds this server's box") if terms.for_the_box else "",
        tr("The house stakes the expert, and there are no hints") if table.house_stake else "",
        PACE.choices[PACE.of(terms.chosen)] if terms.pace_is_notable else "",
        tr("Hints are on; a hinted game counts on no leaderboard") if hints else "",
        _time_allowed(terms),
    ]
    return [translate(line) for line in lines if line]


def _time_allowed(terms: Terms) -> str:
    time = Duration(round(terms.allowance))
    if terms.untimed:
        return tr("No timer, but a rival can claim a forfeit after {time} with no move", time=time)
    if terms.night:
        return tr("{time} for each round", time=time)
    return tr("{time} for each decision", time=time)


def join_label(ante: int) -> str:
    join = tr_in("button", "Join")
    return f"{join} · {translate(Number(ante))}" if ante else join


def choice_key(option: AnyOption, value: Value) -> str:
    return f"{option.name}={value}"


def works(attempt: Callable[[], object]) -> bool:
    """Whether the rules would allow it, so that nothing is offered only to be refused."""
    try:
        attempt()
    except Refusal:
        return False
    return True


def _unusual(table: Table) -> list[str]:
    """What a table opened with no options would not say."""
    terms = table.terms
    plain = Terms(terms.game_name, night=terms.night, tuning=terms.tuning)
    usual = terms_in_words(Table(table.number, plain, table.commitment, table.active_at))
    return [line for line in terms_in_words(table) if line not in usual]


def _drawing(scene: Scene) -> Drawing:
    table, people = scene.table, scene.sitting.people
    wants_text = [people[player].text_board for player in table.people]
    if not scene.sitting.can_attach or (wants_text and all(wants_text)):
        return Drawing((), {})
    colour = COLOURS[table.seats[0].colour if table.seats else 0]
    viewer = 0 if scene.together else None
    png = _first_picture(table.terms.game, cast("Hashable", table.rules), colour, viewer)
    alt = tr("The board for {game}, before the first roll.", game=table.terms.game.title)
    return Drawing((picture(BOARD_FILE, alt),), {BOARD_FILE: png})


@lru_cache(maxsize=32)
def _first_picture(game: Game, rules: Hashable, colour: str, viewer: int | None) -> bytes:
    """It is the same whoever sits down, so a crowd that joins at once has it drawn once."""
    position = cast("Rules", rules).begin(2, 0)
    png, _ = view_of(game).picture(position, [Player("", "", colour)] * 2, viewer)
    return png


def _seats(scene: Scene, width: int) -> list[str]:
    table = scene.table
    ante = tr("ante {amount}", amount=Number(table.ante)) if table.ante else tr("no ante")
    most = len(table.reserved) or table.rules.most_seats
    seats = tr_n(
        "{taken} of {count} seat", "{taken} of {count} seats", most, taken=len(table.seats)
    )

    def row(player: int) -> str:
        name, seat = scene.name(player, width), table.seat_of(player)
        if seat is None:
            name = "🪑 " + tr("Reserved for {player}", player=name)
        else:
            hosting = tr("{player} (host)", player=name)
            name = (scene.badge(seat) or "• ") + (hosting if player == table.host else name)
        return name + scene.backing(player)

    return [f"**{seats} · {ante}**", *map(row, table.runners)]


def _what_next(scene: Scene) -> str:
    table = scene.table
    closes = Moment(timing.closes_at(table) or 0)
    if table.asked:
        return f"👉 {ready_line(scene)}\n-# ⏳ {_unless_ready(table, closes)}"
    if table.terms.starts_at is None:
        return f"👉 {_advice(scene)}\n-# ⏳ " + tr("The lobby closes {when}", when=closes)
    if table.nudge_at:
        return tr("Starts {when}.", when=closes)
    return "🔔 " + tr("**Last bets!** Starts {when}.", when=closes)


def ready_line(scene: Scene) -> str:
    asked = (player for player in scene.table.people if player in scene.table.asked)
    names = Listed(f"**{scene.name(player)}**" for player in asked)
    return tr("Waiting for {players} to press **Ready**.", players=names)


def _unless_ready(table: Table, when: Moment) -> str:
    if not table.reserved:
        return tr("Whoever does not is unseated {when}, and loses nothing", when=when)
    if table.runs_itself and not table.absent:
        return tr("The game starts anyway {when}", when=when)
    return tr("The lobby closes {when}", when=when)


def _advice(scene: Scene) -> str:
    table = scene.table
    if table.absent:
        return tr_n(
            "It starts when {players} joins.",
            "It starts when {players} have joined.",
            len(table.absent),
            players=Listed(f"**{scene.name(player)}**" for player in table.absent),
        )
    if table.people[1:]:
        return tr(
            "The host presses **Start**. After {time}, any player can.",
            time=Duration(round(table.terms.tuning.hosts_head_start)),
        )
    if table.computers:
        return tr("Press **Start**, or set the level in **Options**.")
    if scene.sitting.alone:
        return tr(
            "Only computers can join you here. For a friend, use `/play` in your DM with them."
        )
    if _can_start(table):
        return tr("Ask a friend to press **Join**, or **Start** alone.")
    return tr("Ask a friend to press **Join**.")


def _buttons(scene: Scene) -> list[Row]:
    table, number, settings = scene.table, scene.table.number, scene.sitting.settings
    level = Level.EXPERT if table.ante else Level.REGULAR
    computer = actions.SeatComputer(table.host or 0, lobby.next_computer(table), level)
    takes_computers = table.ante <= settings.house_cap and works(
        lambda: lobby.seat_computer(table, computer)
    )
    takes_bets = settings.wagers and settings.largest_bet and table.runners
    seating = [
        button(tr_in("button", "Ready"), "ready", number, style=ButtonStyle.primary)
        if table.asked
        else None,
        button(join_label(table.ante), "join", number, table.ante, style=ButtonStyle.success)
        if _can_join(table) and not scene.sitting.alone
        else None,
        button(tr_in("button", "Decline"), "decline", number)
        if table.absent and table.host
        else None,
        button(tr_in("button", "Leave"), "leave", number) if table.people else None,
        button(tr_in("button", "Start"), "start", number, style=ButtonStyle.primary)
        if _can_start(table) and not table.asked
        else None,
        button(tr_in("button", "Add computer"), "computer", number, computer.computer, level)
        if takes_computers and not table.asked
        else None,
    ]
    others = [
        how_to_play(number),
        button(tr_in("button", "Options"), "options", number),
        button(tr_in("button", "Bet · who wins?"), "bet", number) if takes_bets else None,
    ]
    return [*rows(seating), *rows(others)]


def _can_join(table: Table) -> bool:
    newcomer = table.absent[0] if table.absent else max({0, *table.visitors}) + 1
    return works(lambda: lobby.join(table, actions.Join(newcomer, 0, table.ante), table.active_at))


def _can_start(table: Table) -> bool:
    needs_two = table.terms.night or table.terms.for_the_box
    if table.host is None or table.reserved or (needs_two and not table.seats[1:]):
        return False
    return works(lambda: table.rules.check_seats(len(table.seats), starting=True))
