"""`pubdice play`: any game in a terminal. It needs only the rules."""

import argparse
import io
import os
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from rules.games import GAMES
from rules.games.coach import Advice, Level
from rules.games.diagrams import diagram_of
from rules.games.game import Game, Move, Setting
from rules.games.match import Moved, Step
from rules.games.options import Chosen
from rules.local import LocalGame
from rules.record import dumps
from rules.refusal import Refusal

_HOW = "Type a move's number, or the move itself. `hint` asks the coach, and `quit` leaves."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True, metavar="GAME")
    for name, game in GAMES.items():
        own = games.add_parser(name, help=game.summary, description=game.summary)
        own.add_argument(
            "--players",
            nargs="+",
            metavar="NAME",
            help="the people at the keyboard, by name or as a number (default: 1)",
        )
        own.add_argument(
            "--computer",
            action="extend",
            nargs="+",
            default=[],
            choices=[level.value for level in Level],
            help="a computer for each level named (default: a regular, if a rival is needed)",
        )
        own.add_argument("--seed", help="the same seed gives the same dice (default: a random one)")
        own.add_argument("--record", type=Path, metavar="FILE", help="write it for pubdice verify")
        rules = own.add_argument_group("rules")
        for option in game.options:
            rules.add_argument(
                f"--{option.name}",
                dest=f"rule {option.name}",
                type=type(option.default),
                choices=None if option.span else list(option.choices),
                metavar="N" if option.span else None,
                help=option.help.replace("%", "%%"),
            )


def play(args: argparse.Namespace) -> int:
    """0 when the game ends or is left, 1 if its record cannot be written, and 2 for bad usage."""
    game = GAMES[args.game]
    given = {option.name: vars(args)[f"rule {option.name}"] for option in game.options}
    options = {name: value for name, value in given.items() if value is not None}
    try:
        people, computers = _people(args.players or ["1"]), args.computer
        if not args.players and not computers and _needs_a_rival(game, options):
            computers = [Level.REGULAR]
        seed = secrets.token_bytes() if args.seed is None else _seed(args.seed)
        local = LocalGame(game.name, len(people), computers=computers, options=options, seed=seed)
        if args.record:
            _check_writable(args.record)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    names = _told_apart([*people, *(level.title() for level in computers)])
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        print(f"{game.title}\n" + "".join(f"- {line}\n" for line in _rules(game, options)) + _HOW)
        _Terminal(game, local, names).play_out()
    except EOFError:
        print("\nYou left the game" + (", so it has no record." if args.record else "."))
        return 0
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return _write(dumps(local.record()), args.record) if args.record else 0


class _Terminal:
    def __init__(self, game: Game, local: LocalGame, names: Sequence[str]) -> None:
        self._diagram, self._local, self._names = diagram_of(game), local, names

    def play_out(self) -> None:
        """Raises EOFError if the players leave."""
        local = self._local
        while not local.over:
            move = local.computer_move()
            self._tell(local.play(move) if move else self._ask())
        print("\nResult")
        for place, seat in sorted((place, seat) for seat, place in enumerate(local.places)):
            print(f"{place}. {self._names[seat]}: {self._diagram.score(local.position, seat)}")

    def _ask(self) -> Step:
        local = self._local
        by_number = {str(number): move for number, move in enumerate(local.moves, 1)}
        print(f"\n{self._diagram.board(local.position, local.seat, self._names)}")
        print(*(f"  {number}) {move}" for number, move in by_number.items()), sep="\n")
        while True:
            typed = input(f"{self._names[local.seat]}> ").strip().lower()
            if typed in ("q", "quit", "exit"):
                raise EOFError
            if typed in ("h", "hint"):
                print(_in_words(local.advice()))
                continue
            try:
                return local.play(by_number.get(typed) or typed or _only(local.moves))
            except Refusal as refusal:
                print(refusal, _HOW)

    def _tell(self, step: Step) -> None:
        assert isinstance(step.event, Moved)
        seat, dice = step.event.seat, " ".join(f"[{face}]" for face in step.dice)
        name = self._names[seat]
        print(f"{name} rolls {dice}" if dice else f"{name}: {step.event.move}")
        if news := self._diagram.news(step.before.position, step.after.position, seat, self._names):
            print(news)


def _only(moves: Sequence[Move]) -> Move:
    """What a bare Enter plays."""
    if len(moves) > 1:
        raise Refusal("There is more than one move.", code="several-moves")
    return moves[0]


def _in_words(advice: Advice) -> str:
    best, *others = advice.choices
    costs = (
        f"  {move} " + (f"costs {advice.unit.unstaked.of(cost)}" if cost else "is just as good")
        for move, cost in others
    )
    return "\n".join(filter(None, [f"Best: {best.move}. {advice.outlook}", *costs, advice.caveat]))


def _rules(game: Game, options: Chosen) -> list[str]:
    return game.rules(options, Setting()).in_words()


def _needs_a_rival(game: Game, options: Chosen) -> bool:
    try:
        LocalGame(game.name, 1, options=options)
    except Refusal:
        return True
    return False


def _people(typed: Sequence[str]) -> Sequence[str]:
    if len(typed) > 1 or not typed[0].removeprefix("-").isdecimal():
        return typed
    if len(typed[0]) > 2 or int(typed[0]) < 1:
        raise Refusal("`--players` takes names, or a number that fits the table.", code="players")
    return [f"Player {number + 1}" for number in range(int(typed[0]))]


def _seed(typed: str) -> int | str:
    """So that `--seed 7` throws the dice of `LocalGame(seed=7)`."""
    try:
        return int(typed)
    except ValueError:
        return typed


def _told_apart(names: Sequence[str]) -> list[str]:
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def _check_writable(path: Path) -> None:
    """Before the game, so that nobody plays to the end for nothing."""
    try:
        path.touch(exist_ok=False)
        path.unlink()
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.", code="unwritable") from None


def _write(record: str, path: Path) -> int:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(record)
    except OSError as error:
        print(f"Cannot write {path}: {error.strerror}. Here is the record:", file=sys.stderr)
        print(record, end="")
        return 1
    print(f"The record is in {path}. `pubdice verify` checks it.")
    return 0
