"""The `pubdice` command."""

from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    # Each worker process imports this module too, and would grow by 19 MiB.
    from bot.cli import commands

    return commands.main(argv)
