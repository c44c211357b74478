"""What people do in pools, and what happens to a pool's message."""

from functools import partial

from bot.client.undelivered import CannotShow, ChannelGone
from bot.pools.requests import PoolRequests
from rules.pools import Event, Kind, Phase, actions, draw_up
from rules.table import Phase as TablePhase
from storage.due.live_messages import Key, Shown
from storage.pools import rows
from tests.simulation.deeds.playing import amount, user_of, visitor

MOST_OPEN = 4


class Display:
    """Keeps the same books as a painter, and draws nothing."""

    def __init__(self, pub, engine):
        self.pub, self.engine = pub, engine

    async def redraw(self, stored):
        pub, server, number = self.pub, stored.server, stored.number
        stored = await self.engine.look(server, number)
        await pub.turnstile.pause()
        if stored.channel in pub.deleted:
            raise ChannelGone("Unknown Channel")
        if stored.channel in pub.forbidden or pub.outage:
            raise CannotShow("Missing Access")
        message, kind = stored.message or next(pub.ids), self.engine.rows.name
        await pub.redraws.moved(Key(kind, server, number), message)
        pub.redraws.note_shown(kind, Shown(server, number, message, stored.version, pub.now))


def _some_pool(pub, phase=None):
    live = [s for s in pub.witness.pools.values() if phase in (None, s.pool.phase)]
    return pub.rng.choice(live) if live else None


def _press(pub, stored, player, action, *rest):
    user = user_of(pub, stored.server, player)
    who = visitor(pub, stored.server, stored.channel, user)
    deed = partial(
        PoolRequests(pub.context).press, who, stored.number, lambda me: action(me, *rest)
    )
    deed.counts_once = action not in (actions.Enter, actions.Retract)
    return deed


def _answer(pub, pool):
    """Mostly one of the first two, so that a winner is likely to have been backed."""
    answers = pool.outcomes or range(5)
    return pub.rng.choice([*answers, *answers[:2], *answers[:2]])


def open_a_pool(pub):
    if sum(s.pool.phase is Phase.OPEN for s in pub.witness.pools.values()) >= MOST_OPEN:
        return None
    rng, kind, host = pub.rng, pub.rng.choice(list(Kind)), visitor(pub)
    nights = [
        Event("night", number)
        for (server, number), (_, table) in pub.witness.open.items()
        if server == host.server and table.terms.night and table.phase is TablePhase.LOBBY
    ]
    event = rng.choice(nights) if nights else None
    terms = draw_up(
        kind,
        now=pub.now,
        question="Well?",
        outcomes=() if event or kind is Kind.CLOSEST else "ABC",
        entry=0 if kind is Kind.PICK else rng.choice((1, 7, 25)),
        closes_at=None if event else pub.now + rng.choice((120, 1_000, 1_000, 3_000)),
        event=event,
    )
    return partial(PoolRequests(pub.context).open, host, terms, moderator=False)


def enter(pub):
    if not (stored := _some_pool(pub, Phase.OPEN)):
        return None
    kind = stored.pool.terms.kind
    on = None if kind is Kind.SWEEPSTAKE else _answer(pub, stored.pool)
    stake = amount(pub.rng) if kind is Kind.PICK else 0
    return _press(pub, stored, None, actions.Enter, on, stake, next(pub.ids))


def enter_at_the_close(pub):
    """The entry and the close set off together."""
    stored = _some_pool(pub, Phase.OPEN)
    if not stored or len(stored.pool.stakes) < 2:
        return None
    on = None if stored.pool.terms.kind is Kind.SWEEPSTAKE else _answer(pub, stored.pool)
    stake = 10 * (stored.pool.terms.kind is Kind.PICK)
    return pub.together(
        _press(pub, stored, None, actions.Enter, on, stake),
        _press(pub, stored, stored.pool.host, actions.Close, next(pub.ids)),
    )


def settle(pub):
    """Half of the time a moderator settles it in the same moment."""
    if not (stored := _some_pool(pub, Phase.CLOSED)):
        return None
    pool = stored.pool
    host = _press(pub, stored, pool.host, actions.Settle, _answer(pub, pool))
    if pub.rng.random() < 0.5:
        return host
    return pub.together(host, _press(pub, stored, None, actions.Settle, _answer(pub, pool), True))


def change_of_mind(pub):
    if not (stored := _some_pool(pub)) or not stored.pool.stakes:
        return None
    pool, rng = stored.pool, pub.rng
    entrant = rng.choice(list(pool.stakes))
    if (posted := pool.hearing.posted) is None:
        action = rng.choice((actions.Withdraw, actions.Withdraw, actions.Cancel))
        return _press(pub, stored, rng.choice((entrant, entrant, pool.host)), action)
    if rng.random() < 0.1:
        return _press(pub, stored, posted.by, actions.Retract)
    action = actions.Dispute if rng.random() < 0.25 else actions.Agree
    return _press(pub, stored, entrant, action, posted.number)


def delete_its_message(pub):
    if not (stored := _some_pool(pub)):
        return None
    key = Key(rows.KIND, stored.server, stored.number)
    return partial(pub.redraws.ask_for, key, deleted=stored.message)


WEIGHTS = {
    open_a_pool: 6,
    enter: 24,
    enter_at_the_close: 6,
    settle: 10,
    change_of_mind: 10,
    delete_its_message: 0.5,
}
