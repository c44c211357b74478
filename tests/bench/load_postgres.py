"""1,000 live tables at 100 presses a second, on PostgreSQL."""

import asyncio

from tests.bench import load
from tests.postgres import PrivatePostgres


def main():
    with PrivatePostgres(durable=True) as server:
        asyncio.run(load.run({"DATABASE_URL": server.url}))
