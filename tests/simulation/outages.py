"""Discord goes away for a while, with the bot up and its clock running. Nobody may lose by it."""

from tests.simulation.deeds import playing

KINDS = ("refused connections", "5xx", "a silent gateway", "closing at RESUME")
BREAKS_REQUESTS = KINDS[:2]


async def suffer_an_outage(pub):
    rng, kind = pub.rng, pub.rng.choice(KINDS)
    failure_rate, pub.database.failure_rate = pub.database.failure_rate, 0
    if pub.database.killed:
        await pub.restart()
    await pub.race([pub.tick])
    began, before = pub.now, await _time_left(pub)

    pub.outage = kind
    # The first wait is too short for a heartbeat, so a deadline may pass before anybody knows.
    for seconds in (rng.uniform(1, 4), 5, rng.choice((10, 120, 3_000, 90_000))):
        pub.now += seconds
        runners = [pub.tick]
        if kind == "5xx" and (press := playing.move(pub)):
            runners.append(press)  # the gateway still brings presses, which get no answer
        await pub.race(runners)
        before = await _time_left(pub) | before  # a cup may have opened a table meanwhile
    pub.outage = None
    pub.now += 1
    await pub.clock.heartbeat.check(pub.shards)

    async with pub.database.real.read() as tx:
        timed_out = await tx.rows(
            "SELECT server_id, table_number FROM moves WHERE at > ? AND action LIKE 'TimeUp%'",
            began,
        )
    for key in map(tuple, timed_out):
        assert before[key][0] <= 0, f"table {key} timed out during {kind}"
    for key, (left, version) in (await _time_left(pub)).items():
        had, as_of = before[key]
        if as_of == version:
            assert left >= had - 0.01, f"table {key} lost {had - left:.0f} seconds to {kind}"
    pub.seen[f"outage: {kind}"] += 1
    pub.database.failure_rate = failure_rate


async def _time_left(pub):
    async with pub.database.real.read() as tx:
        rows = await tx.rows(
            "SELECT server_id, number, due_at, version FROM tables WHERE due_at IS NOT NULL"
        )
    return {(server, number): (due - pub.now, version) for server, number, due, version in rows}
