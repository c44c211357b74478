"""What people do with cups. Their matches are tables, which the other deeds play."""

from functools import partial

from bot.cups import requests
from bot.cups.kind import Cups
from bot.cups.timers import CupTimers
from rules.games import GAMES
from storage.cups import finding
from tests.simulation.deeds.playing import visitor
from tests.simulation.deeds.pools import Display


def register(pub):
    async def make_thread(stored, match):
        if stored.number % 2 or pub.outage or stored.server not in pub.channels:
            return None
        pub.threads[stored.server].append(thread := next(pub.ids))
        return thread

    cups = pub.context.contests.of(Cups)
    CupTimers(cups, Display(pub, cups), make_thread).register(pub.clock, pub.redraws)


def open_cup(pub):
    rng = pub.rng
    typed = {
        "ante": rng.choice((0, 5, 7)),
        "prizes": rng.choice(("winner", "70/30", "50/30/10/10")),
        "best-of": rng.choice((1, 1, 3)),
    }
    starts, game = rng.choice((None, None, "10m")), rng.choice(list(GAMES))
    return partial(requests.open_here, pub.context, visitor(pub), game, typed, starts=starts)


def press_at_a_cup(pub):
    rng, somebody = pub.rng, visitor(pub)
    server, entrants = somebody.server, rng.sample(pub.users, 4)
    crowd = [visitor(pub, server, user=user) for user in entrants]
    leave = partial(requests.leave, may_forfeit=True)
    cancel = partial(requests.cancel, moderator=True)
    (request,) = rng.choices((requests.join, requests.start, leave, cancel), (10, 10, 2, 1))
    which = rng.random()

    async def deed():
        async with pub.database.read() as tx:
            cups = await finding.still_open(tx, server)
        if not cups:
            return
        cup = cups[int(which * len(cups))].cup
        if request is requests.join:
            for each in crowd:
                await requests.join(pub.context, each, cup.number)
        elif request is requests.start:
            host = pub.witness.books[server].users.get(cup.host)
            starter = visitor(pub, server, somebody.place.channel, host)
            await requests.start(pub.context, starter, cup.number)
        else:
            await request(pub.context, somebody, cup.number)

    return deed


async def count_endings(pub):
    async with pub.database.real.read() as tx:
        phases = [phase for (phase,) in await tx.rows("SELECT phase FROM cups")]
    assert set(phases) <= {"settled", "called-off"}, "a cup never ends"
    pub.seen.update(f"cup {phase}" for phase in phases)


WEIGHTS = {open_cup: 4, press_at_a_cup: 30}
