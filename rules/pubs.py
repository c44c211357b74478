"""A pub is a server or a chat. Its key is called `server` everywhere, and is a stored format.

A chat is a DM or a group DM. Its key is its channel's id with a minus sign, which no server has.
"""


def key_of_chat(channel: int) -> int:
    return -channel


def is_chat(server: int) -> bool:
    return server < 0
