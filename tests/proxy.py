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
    cuts = ()
    """Each lists bytes to watch for, in order. Its last reach the database, but get no answer."""

    def cuts_after(self, request):
        while self.cuts and self.cuts[0][0] in request:
            del self.cuts[0][0]
            if not self.cuts[0]:
                del self.cuts[0]
                return True
        return False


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
                    cut = cut or (reader is from_client and proxy.cuts_after(data))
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
