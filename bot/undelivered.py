"""The two ways in which Discord can fail to take something."""


class CannotShow(Exception):
    """Discord would not take it. It may later."""


class ChannelGone(CannotShow):
    """It never will."""
