"""Playing the daily box."""

from functools import partial

from bot.daily import playing
from rules.daily import TURNS, Verdict
from storage.daily.days import TO_CLOSE
from tests.simulation.deeds.playing import visitor_anywhere


class _HastyJudge:
    async def ask(self, function, steps, dice, *, server):
        return Verdict(((),) * TURNS, expert=0)


def register(pub):
    pub.clock.register(TO_CLOSE, partial(playing.close_box, pub.context))


def play_the_daily_box(pub):
    player, presses = visitor_anywhere(pub), pub.rng.choice((2, 40, 40))

    async def deed():
        own = await playing.start(pub.context, player)
        for _ in range(presses):
            if own.attempt.total is not None:
                return
            seen = own.attempt.number, len(own.attempt.log)
            own = await playing.move(pub.context, _HastyJudge(), player, *seen, own.presses[0])

    return deed


WEIGHTS = {play_the_daily_box: 3}
