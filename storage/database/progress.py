"""How a long job says where it has got to."""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Takes a few words on what is being done now. It is called often, so it must be cheap."""


def unreported(_: str) -> None:
    """For a job that nobody is watching."""
