"""The two ways of saying no."""


class Refusal(Exception):
    """The request breaks a rule. The text is worded for the player, and nothing has changed."""


class Stale(Refusal):
    """The request was made for an earlier state of the table, as a double press is."""

    def __init__(self) -> None:
        super().__init__("The table has moved on since then.")
