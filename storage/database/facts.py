"""The few values that belong to the whole bot and to no server."""

from storage.database import Transaction


async def get(tx: Transaction, name: str) -> str | None:
    value: str | None = await tx.value("SELECT value FROM facts WHERE name = ?", name)
    return value


async def put(tx: Transaction, name: str, value: str) -> None:
    await tx.run(
        "INSERT INTO facts (name, value) "
        "VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        *(name, value),
    )


async def drop(tx: Transaction, name: str) -> None:
    await tx.run("DELETE FROM facts WHERE name = ?", name)
