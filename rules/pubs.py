"""A pub is a server or a chat. Its key is called `server` everywhere, and is a stored format.

A chat is a DM or a group DM. Its key is its channel's id with a minus sign, which no server has.
"""


def key_of_chat(channel: int) -> int:
    return -channel


def channel_of_chat(server: int) -> int:
    return -server


def is_chat(server: int) -> bool:
    return server < 0


def label(server: int) -> str:
    """For the operator, with the id that Discord shows."""
    return f"Chat {channel_of_chat(server)}" if is_chat(server) else f"Server {server}"
