"""The same 10,000 tables on PostgreSQL, which shares the two cores, at 100 presses a second."""

import asyncio

from tests.bench import load
from tests.postgres import PrivatePostgres


def main():
    with PrivatePostgres(durable=True) as server:
        asyncio.run(load.run({"DATABASE_URL": server.url}, rate=100))
