"""`python -m bot.cli` is the same as `pubdice`."""

from bot.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
