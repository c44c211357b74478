"""A proxy on loopback that counts round trips to a test's database, and can slow or cut them."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from tests.postgres import through


class Proxy:
    url = None
    delay = 0.0
    """Seconds added to each round trip."""
    trips = 0
    cut_after = ()
    """Bytes to watch for, in order. The last of them reach the database, but get no answer."""


@asynccontextmanager
async def proxied(url):
    proxy, target, lines = Proxy(), urlsplit(url), set()

    async def serve(from_client, to_client):
        lines.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(target.hostname, target.port or 5432)
        answered, cut = True, False

        async def pass_on(reader, writer):
            nonlocal answered, cut
            with suppress(OSError):
                while data := await reader.read(2**20):
                    while reader is from_client and proxy.cut_after and proxy.cut_after[0] in data:
                        proxy.cut_after = proxy.cut_after[1:]
                        cut = not proxy.cut_after
                    if reader is from_server:
                        if cut:
                            break
                        answered = True
                    elif answered:
                        answered, proxy.trips = False, proxy.trips + 1
                        await asyncio.sleep(proxy.delay)
                    writer.write(data)
            writer.close()

        await asyncio.gather(pass_on(from_client, to_server), pass_on(from_server, to_client))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        proxy.url = through(server.sockets[0].getsockname()[1], url)
        yield proxy
    await asyncio.gather(*lines)
