from collections import Counter

from rules.contest import Entry
from rules.dice import DerivedDice
from rules.pools import (
    Event,
    Kind,
    apply,
    draw_up,
    due_at,
    open_pool,
    stakes,
    timing,
)
from rules.pools import actions as do
from rules.tokens import wallet
from tests.rules.refusing import refused

DICE = DerivedDice(bytes(range(32)))
HOUR, DAY = 3_600, 86_400
HOST, MODERATOR = 90, 91
NIGHT, CUP = Event("night", 7), Event("cup", 7)
OUTCOMES = {Kind.CLOSEST: "", Kind.CARD: ("a v b", "c v d", "e v f")}


class Running:
    """A pool with a clock, a log and a ledger, which is audited after every action."""

    def __init__(self, kind=Kind.PICK, players=(), **terms):
        if "event" not in terms:
            terms = {"question": "Who?", "outcomes": OUTCOMES.get(kind, "abc")} | terms
        terms = draw_up(kind, now=0, **{"entry": 0 if kind is Kind.PICK else 10} | terms)
        opening = do.Open(1, HOST, terms, DICE.commitment, players)
        self.pool, self.now = open_pool(opening), 0
        self.log, self.ledger, self.rows = [Entry(opening, 0)], Counter(), {}

    def do(self, *actions, at=None):
        self.now = self.now if at is None else at
        for action in actions:
            self.pool, transfers, changed = apply(self.pool, action, DICE, self.now)
            self.log.append(Entry(action, self.now))
            for source, target, amount, _ in transfers:
                assert amount > 0
                self.ledger[source] -= amount
                self.ledger[target] += amount
            self.rows |= {player: self.pool.stakes.get(player) for player in changed}
            assert self.ledger[stakes.account_of(self.pool)] == stakes.held(self.pool)
        return self

    def run_out(self):
        """Nobody presses anything again."""
        while (due := due_at(self.pool)) is not None:
            self.do(timing.next_action(self.pool), at=max(due, self.now))
        return self

    def refuses(self, code, action, at=None):
        with refused(code):
            apply(self.pool, action, DICE, self.now if at is None else at)

    def net(self, *players):
        return [self.ledger[wallet(player)] for player in players]

    def refunded(self, why):
        return self.pool.why is why and not any(self.ledger.values())


def backed(*more):
    return Running().do(do.Enter(1, 1, 30), do.Enter(2, 1, 10), do.Enter(3, 2, 25), *more)


def posted():
    """The host has a stake and says that it won, which 3 and 4 would pay for."""
    return backed(do.Enter(4, 3, 5), do.Enter(HOST, 1, 20), do.Close(HOST), do.Settle(HOST, 1))


def entering(*players):
    return [do.Enter(player, entropy=player) for player in players]
