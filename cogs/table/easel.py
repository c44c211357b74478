"""1.0's names for `cogs.kit.message_locks`."""

from cogs.kit.message_locks import MessageLock as Easel
from cogs.kit.message_locks import MessageLocks as Easels

__all__ = ["Easel", "Easels"]
