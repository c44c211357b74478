"""A stand-in for Discord on loopback sockets. See README.md."""

from .bot_process import BotProcess, redirected
from .messages import Ack, Button, File, Interaction, Message
from .model import Channel, Guild, Impossible, Perm, Role, User
from .rate_limits import Rate
from .server import TOKEN, Call, Fault
from .world import NoAck, Outage, World

__all__ = [
    "TOKEN",
    "Ack",
    "BotProcess",
    "Button",
    "Call",
    "Channel",
    "Fault",
    "File",
    "Guild",
    "Impossible",
    "Interaction",
    "Message",
    "NoAck",
    "Outage",
    "Perm",
    "Rate",
    "Role",
    "User",
    "World",
    "redirected",
]
