"""How long to wait before trying something in Discord again, and when to stop."""

FIRST_RETRY = 5
LONGEST_RETRY = 300
MOST_FAILURES = 290
"""About a day of trying."""


def wait_after(failures: int) -> int:
    """`failures` counts the earlier ones, so it is 0 after the first."""
    return min(FIRST_RETRY << failures, LONGEST_RETRY)
