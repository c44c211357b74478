"""One moment of a past game, and the ways to move from it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.screen import FELT, MENU_SIZE, Item, Row, Screen, button, menu, picture, rows
from cogs.kit.voice import tr, tr_n, translate
from cogs.leaderboards import wording
from cogs.table.finished_games import FinishedGame
from cogs.table.screens.scene import BOARD_FILE
from rules.games.match import Match, Moved, Step
from rules.text.messages import Joined, Number
from rules.text.words import listed

EVERYONE = -1
MOST_NAMED = 5


@dataclass(frozen=True)
class Replay:
    game: FinishedGame
    steps: Sequence[Step]
    move: int
    """How many moves have been made."""
    followed: int = EVERYONE
    """A seat whose moves are the only ones stepped through."""
    listed_for: int = 0
    """The player from whose list of games it was opened, if any."""

    def custom_id(self, verb: str) -> tuple[str, *tuple[int, ...]]:
        """How one of its controls begins: with the game, and any list to go back to."""
        number = self.game.id
        return (f"{verb}-of", self.listed_for, number) if self.listed_for else (verb, number)

    @property
    def match(self) -> Match:
        return self.steps[self.move - 1].after if self.move else self.steps[0].before

    @cached_property
    def stops(self) -> list[int]:
        """The moves that stepping visits."""
        seen = (n for n, step in enumerate(self.steps, 1) if self._is_followed(step))
        return sorted({0, *seen, len(self.steps)})

    @cached_property
    def turns(self) -> list[int]:
        """The first stop of each turn."""
        firsts = {self.steps[n - 1].before.position.turn: n for n in self.stops[:0:-1]}
        return sorted(firsts.values())

    @property
    def viewer(self) -> int | None:
        """A pub night has no public board, so it shows somebody's own."""
        if not self.game.night:
            return None
        if self.followed != EVERYONE:
            return self.followed
        return min(_seats_in(self.steps[max(self.move - 1, 0)]))

    def _is_followed(self, step: Step) -> bool:
        return self.followed == EVERYONE or self.followed in _seats_in(step)


def replay_screen(replay: Replay, *, pictured: bool) -> Screen:
    game, position, viewer = replay.game, replay.match.position, replay.viewer
    files: dict[str, bytes] = {}
    board: Item | str
    if pictured:
        files[BOARD_FILE], alt = game.board.picture(position, game.players, viewer)
        board = picture(BOARD_FILE, alt)
    else:
        board = game.board.text(position, game.players, viewer)
    where = [
        tr("Move {move} of {moves}", move=Number(replay.move), moves=Number(len(replay.steps))),
        game.board.stage(position),
    ]
    seats = range(len(game.players)) if viewer is None else [viewer]
    back = tr("Back to the list") if replay.listed_for else tr("All games")
    return Screen(
        f"### {game.name}\n-# {translate(Joined(' · ', where))}",
        board,
        # The buttons come before anything whose height varies, so they stay under the finger.
        *_steps(replay),
        text.lines(*_what_happened(replay), _who_won(game) if replay.match.over else None),
        text.lines(*(_score(replay, seat) for seat in seats)),
        *_menus(replay),
        *rows(
            [
                button(tr("Verify"), "verify", game.id),
                button(back, "past", replay.listed_for, 0),
            ]
        ),
        accent=FELT,
        files=files,
    )


def _seats_in(step: Step) -> frozenset[int]:
    event = step.event
    return (
        frozenset({event.seat}) if isinstance(event, Moved) else event.timed_out | event.forfeited
    )


def _what_happened(replay: Replay) -> list[str]:
    if not replay.move:
        return [tr("The game is about to begin.")]
    game, (before, event, dice, after) = replay.game, replay.steps[replay.move - 1]
    if not isinstance(event, Moved):
        return _absences(game, sorted(event.timed_out - event.forfeited), sorted(event.forfeited))
    name = _names(game, [event.seat])
    news = game.board.news(after.position, game.players, replay.viewer)
    if news == game.board.news(before.position, game.players, replay.viewer):
        news = ""
    if dice:
        return [news or tr("🎲 {player} rolled {dice}.", player=name, dice=listed(dice))]
    label = game.board.move_name(before.position, event.seat, event.move)
    return [tr("{player} chose **{move}**.", player=name, move=label), news]


def _absences(game: FinishedGame, late: Sequence[int], gone: Sequence[int]) -> list[str]:
    timed_out = tr_n(
        "{players} ran out of time.",
        "{players} ran out of time.",
        len(late),
        players=_names(game, late),
    )
    left = tr_n("{players} left.", "{players} left.", len(gone), players=_names(game, gone))
    return [words for words, seats in ((timed_out, late), (left, gone)) if seats]


def _who_won(game: FinishedGame) -> str:
    if len(game.players) == 1:
        return tr("🏁 The end.")
    winners = game.winners
    if game.walkover:
        return "🏳️ " + tr("{player} has a walkover", player=_names(game, winners))
    return "🏆 " + tr_n(
        "{players} won.", "{players} won.", len(winners), players=_names(game, winners)
    )


def _names(game: FinishedGame, seats: Sequence[int]) -> str:
    names = [f"**{game.players[seat].name}**" for seat in seats[:MOST_NAMED]]
    others = len(seats) - len(names)
    return listed([*names, wording.others(others)] if others else names)


def _score(replay: Replay, seat: int) -> str:
    game, match = replay.game, replay.match
    score = tr("forfeited") if seat in match.forfeited else game.board.score(match.position, seat)
    return f"{game.badges[seat]}{game.players[seat].name} · {score}"


def _steps(replay: Replay) -> list[Row]:
    def before(moves: list[int]) -> int:
        return ([0, *moves])[bisect_left(moves, replay.move)]

    def after(moves: list[int]) -> int:
        return ([*moves, len(replay.steps)])[bisect_right(moves, replay.move)]

    leads = (
        (tr("◀ Turn"), "◀ Turn", before(replay.turns)),
        ("◀", "◀", before(replay.stops)),
        ("▶", "▶", after(replay.stops)),
        (tr("Turn ▶"), "Turn ▶", after(replay.turns)),
    )
    verb, followed = replay.custom_id("replay"), replay.followed
    return rows(
        [
            button(label, *verb, followed, move, key, disabled=move == replay.move)
            for label, key, move in leads
        ]
    )


def _menus(replay: Replay) -> list[Row]:
    game, jump = replay.game, replay.custom_id("replay-jump")
    menus = [menu(tr("Jump to…"), _landmarks(replay), *jump, replay.followed)]
    if not game.together or len(game.players) == 1:
        return menus
    names = [(str(seat), player.plain_name) for seat, player in enumerate(game.players)]
    choices = [(str(EVERYONE), tr("Everyone")), *sorted(names, key=lambda item: item[1].casefold())]
    for first in range(0, len(choices), MENU_SIZE):
        some = dict(choices[first : first + MENU_SIZE])
        verb, *which = replay.custom_id("replay-follow")
        arguments = *which, replay.move, first
        menus.append(
            menu(tr("Follow a player…"), some, verb, *arguments, current=str(replay.followed))
        )
    return menus


def _landmarks(replay: Replay) -> dict[str, str]:
    """The start, the end, and as many turns as fit, evenly spread."""
    game, stride = replay.game, len(replay.turns) // (MENU_SIZE - 2) + 1
    found = {"0": tr("The start")}
    for move in replay.turns[::stride]:
        step = replay.steps[move - 1]
        who = "" if game.together else game.players[min(_seats_in(step))].plain_name
        parts = [tr("Move {move}", move=Number(move)), game.board.stage(step.before.position), who]
        found[str(move)] = clip(translate(Joined(" · ", parts)), 100)
    return found | {str(len(replay.steps)): tr("The end")}
