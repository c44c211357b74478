"""`METRICS_PORT`."""

import asyncio
import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.acting import press
from tests.end_to_end.test_run import RUN
from tests.wire import Fault, World


def listener():
    return socket.create_server(("127.0.0.1", 0))


async def test_metrics_and_health(tmp_path):
    with listener() as free:
        port = free.getsockname()[1]
    async with World() as w, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:

        async def until_health_is(status):
            async with asyncio.timeout(10):
                while (await web.get("/health")).status != status:
                    await asyncio.sleep(0.02)

        channel, ann = w.channel(), w.user("Ann")
        await w.start_bot(RUN, {"METRICS_PORT": str(port)}, cwd=tmp_path)
        await until_health_is(200)
        table = (await w.slash(ann, channel, "play cant-stop")).message
        w.inject(Fault("POST /interactions/*", 429))
        for label in ("Start", "Roll"):
            await press(w, ann, table, label)
        w.inject(Fault("POST /interactions/*", 400))
        await w.slash(ann, channel, "help")

        families = text_string_to_metric_families(await (await web.get("/metrics")).text())
        seen = {sample.name: sample.value for family in families for sample in family.samples}
        for name in ("moves_total", "live_tables", "rate_limits_total", "errors_total"):
            assert seen[f"pubdice_{name}"] == 1, name
        assert seen["pubdice_answer_seconds_count"] >= 4

        await w.gateway.drop(resumable=False)
        await until_health_is(503)


async def test_a_port_in_use_is_named(tmp_path):
    with listener() as taken:
        async with World() as w:
            with pytest.raises(RuntimeError, match="Change METRICS_PORT"):
                await w.start_bot(RUN, {"METRICS_PORT": str(taken.getsockname()[1])}, cwd=tmp_path)
            assert w.bots[0].process.returncode == 2
