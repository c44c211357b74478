"""What people do in pools, and what happens to a pool's message."""

from functools import partial

from bot.client.undelivered import CannotShow, ChannelGone
from bot.pools.requests import PoolRequests
from rules.pools import Event, Kind, Phase, actions, draw_up
from rules.pools.terms import PRIZES
from rules.table import Phase as TablePhase
from storage.due.live_messages import Key, Shown
from storage.pools import rows
from tests.simulation.deeds.playing import amount, user_of, visitor

MOST_OPEN = 4
FIXTURES = ("A v B", "C v D", "E v F")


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


def _press(pub, stored, player, action, *rest, **named):
    user = user_of(pub, stored.server, player)
    who = visitor(pub, stored.server, stored.channel, user)
    deed = partial(
        PoolRequests(pub.context).press, who, stored.number, lambda me: action(me, *rest, **named)
    )
    deed.counts_once = action not in (
        actions.Enter,
        actions.Retract,
        actions.FillIn,
        actions.Expect,
    )
    return deed


def _answer(pub, pool):
    """Mostly one of the first two, so that a winner is likely to have been backed."""
    answers = pool.outcomes or range(5)
    return pub.rng.choice([*answers, *answers[:2], *answers[:2]])


def _signs(pub, choices):
    return "".join(pub.rng.choices(choices, k=len(FIXTURES)))


def _entry(pub, stored, stake):
    pool, kind = stored.pool, stored.pool.terms.kind
    on = _answer(pub, pool) if kind in (Kind.PICK, Kind.CLOSEST) else None
    picks = _signs(pub, "111X2.?") if kind is Kind.CARD else ""
    stake = stake if kind is Kind.PICK else 0
    return _press(pub, stored, None, actions.Enter, on, stake, next(pub.ids), picks)


def _result(pub, stored, player, **role):
    """A card's is as likely to be a part of one."""
    pool = stored.pool
    if pool.terms.kind is Kind.CARD:
        results = _signs(pub, pub.rng.choice(("11X2-", "1X2-...?")))
        return _press(pub, stored, player, actions.FillIn, results, **role)
    answer = _answer(pub, pool)
    others = [outcome for outcome in pool.outcomes if outcome != answer]
    runners_up = tuple(pub.rng.sample(others, len(pool.terms.prizes) - 1))
    return _press(pub, stored, player, actions.Settle, answer, runners_up=runners_up, **role)


def _decided(pub, closes_at):
    return pub.rng.choice((None, closes_at, closes_at + 500, closes_at + 40 * 86_400))


def open_a_pool(pub):
    if sum(s.pool.phase is Phase.OPEN for s in pub.witness.pools.values()) >= MOST_OPEN:
        return None
    rng, kind, host = pub.rng, pub.rng.choice(list(Kind)), visitor(pub)
    nights = [
        Event("night", number)
        for (server, number), (_, table) in pub.witness.open.items()
        if server == host.server and table.terms.night and table.phase is TablePhase.LOBBY
    ]
    event = rng.choice(nights) if nights and kind is not Kind.CARD else None
    outcomes = {Kind.CLOSEST: (), Kind.CARD: FIXTURES}.get(kind, "ABC")
    entries = {Kind.PICK: (0,), Kind.CARD: (0, 1, 7, 25)}.get(kind, (1, 7, 25))
    has_prizes = kind is Kind.SWEEPSTAKE and not event
    closes_at = None if event else pub.now + rng.choice((120, 1_000, 1_000, 3_000))
    terms = draw_up(
        kind,
        now=pub.now,
        question="Well?",
        outcomes=() if event else outcomes,
        entry=rng.choice(entries),
        closes_at=closes_at,
        event=event,
        prizes=PRIZES[rng.choice(list(PRIZES)) if has_prizes else "winner"],
        decided_at=closes_at and _decided(pub, closes_at),
    )
    return partial(PoolRequests(pub.context).open, host, terms, moderator=False)


def enter(pub):
    if not (stored := _some_pool(pub, Phase.OPEN)):
        return None
    return _entry(pub, stored, amount(pub.rng))


def rush_to_enter(pub):
    """Or most pools would close with too few."""
    stored = _some_pool(pub, Phase.OPEN)
    if not stored or len(stored.pool.stakes) > 2:
        return None
    return pub.together(*(_entry(pub, stored, 10) for _ in range(3)))


def say_when_it_is_decided(pub):
    if not (stored := _some_pool(pub, Phase.OPEN)) or not (
        closes_at := stored.pool.terms.closes_at
    ):
        return None
    return _press(pub, stored, stored.pool.host, actions.Expect, _decided(pub, closes_at))


def enter_at_the_close(pub):
    """The entry and the close set off together."""
    stored = _some_pool(pub, Phase.OPEN)
    if not stored or len(stored.pool.stakes) < 2:
        return None
    return pub.together(
        _entry(pub, stored, 10),
        _press(pub, stored, stored.pool.host, actions.Close, next(pub.ids)),
    )


def settle(pub):
    """Half of the time a moderator settles it in the same moment."""
    if not (stored := _some_pool(pub, Phase.CLOSED)):
        return None
    if stored.number % 4 == 0:  # its host has gone, so it is left to the entrants
        return None
    host = _result(pub, stored, stored.pool.host)
    if pub.rng.random() < 0.5:
        return host
    return pub.together(host, _result(pub, stored, None, moderator=True))


def settle_as_an_entrant(pub):
    if not (stored := _some_pool(pub, Phase.CLOSED)) or not stored.pool.stakes:
        return None
    return _result(pub, stored, pub.rng.choice(list(stored.pool.stakes)))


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
    enter: 16,
    rush_to_enter: 16,
    enter_at_the_close: 6,
    say_when_it_is_decided: 1,
    settle: 10,
    settle_as_an_entrant: 4,
    change_of_mind: 10,
    delete_its_message: 0.5,
}
