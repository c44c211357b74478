"""When the next daily backup is due, and how the last one went. All processes share it."""

import json
from typing import NamedTuple

from storage.database import Transaction, facts

_FACT = "daily backup"


class Rota(NamedTuple):
    due_at: float = 0
    made_at: float = 0
    """When the latest good one was begun, or 0."""
    failure: str = ""
    """Why the latest attempt failed, if it did."""


async def load(tx: Transaction) -> Rota:
    return Rota(**json.loads(await facts.get(tx, _FACT) or "{}"))


async def save(tx: Transaction, rota: Rota) -> None:
    await facts.put(tx, _FACT, json.dumps(rota._asdict()))
