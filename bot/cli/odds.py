"""`pubdice odds`: the odds of a position, in words or as a line of JSON for each line read."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from rules.games.options import Value
from rules.odds import answer, ask, fields, games_with_odds, options
from rules.refusal import Refusal

LONGEST_LINE = 65_536
POSITION = fields()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=games_with_odds())
    parser.add_argument(
        "--batch",
        action="store_true",
        help="Read a position as JSON from each line of standard input, and answer it on one line.",
    )
    position = parser.add_argument_group("position")
    for name, help in POSITION.items():
        position.add_argument(f"--{name}", nargs="+", default=[], metavar="TEXT", help=help)
    rules = parser.add_argument_group("rules")
    for name, option in options().items():
        rules.add_argument(
            f"--{name}",
            dest=name,
            type=type(option.default),
            choices=None if option.span else list(option.choices),
            help=option.help.replace("%", "%%"),
        )


def odds(args: argparse.Namespace) -> int:
    given = vars(args)
    typed = {name: " ".join(given[name]) for name in POSITION if given[name]}
    chosen: dict[str, Value] = {n: given[n] for n in options() if given[n] is not None}
    try:
        if args.batch:
            if args.game or typed or chosen:
                raise Refusal("`--batch` takes nothing else: each line gives its game and rules.")
            _answer_each_line()
        elif args.game:
            print(ask(args.game, **typed, rules=chosen))
        else:
            example = games_with_odds()[0]
            raise Refusal(f"Name a game, as in `pubdice odds {example}`, or use `--batch`.")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    return 0


def _answer_each_line() -> None:
    try:
        for line in _lines(sys.stdin.buffer):
            try:
                reply = answer(_parsed(line))
            except Refusal as refusal:
                reply = {"error": str(refusal)}
            print(json.dumps(reply), flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to show that it is."""
    while line := stream.readline(LONGEST_LINE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(LONGEST_LINE)


def _parsed(line: bytes) -> object:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"The line is longer than {LONGEST_LINE:,} bytes.")
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("The line is not UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(f"The line is not JSON. {error.msg}: character {error.pos + 1}.") from None
    except RecursionError:
        raise Refusal("The line is nested too deeply.") from None
    except ValueError:
        raise Refusal("The line holds a number with too many digits.") from None
