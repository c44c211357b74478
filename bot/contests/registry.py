"""Questions and acts that span every kind of contest."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from bot.contests.kind import ContestKind, EventNews, Offer
from rules.contest import Cause
from rules.pools import Event
from rules.refusal import Refusal
from rules.tokens import Account
from storage import ledger, servers
from storage.database import Transaction
from storage.due import live_messages
from storage.me import erasures

AnyKind = ContestKind[Any, Any, Any]
Named = tuple[str, int]
"""A contest, by its kind's name and its number."""

REFUNDS_A_BATCH = 50
"""No further contest is called off in a transaction that has refunded so many stakes."""

_K = TypeVar("_K", bound=AnyKind)


class Stake(NamedTuple):
    kind: str
    number: int
    amount: int


class Contests:
    """Whatever is registered counts in `/daily`, `/balance`, impartiality, resets, restores, the
    audit, and a player's export and erasure.
    """

    def __init__(self) -> None:
        self._kinds: dict[str, AnyKind] = {}

    def register(self, kind: AnyKind) -> None:
        self._kinds[kind.rows.name] = kind

    def __iter__(self) -> Iterator[AnyKind]:
        return iter(self._kinds.values())

    def of(self, kind: type[_K]) -> _K:
        found = self._kinds[kind.rows.name]
        assert isinstance(found, kind)
        return found

    def holding(self, account: Account) -> AnyKind | None:
        return next((kind for kind in self if account.kind in kind.rows.accounts), None)

    async def staked(self, tx: Transaction, server: int, player: int) -> list[Stake]:
        return [
            Stake(kind.rows.name, number, amount)
            for kind in self
            for number, amount in sorted((await kind.staked(tx, server, player)).items())
        ]

    async def erase(self, tx: Transaction, server: int, player: int) -> None:
        for kind in self._riders_first():
            await kind.erase(tx, server, player)

    async def refund_some(self, tx: Transaction, server: int) -> bool:
        """Call off what holds a stake, on a moderator's word. False once nothing is left."""
        enough = await servers.next_number(tx, "transfers", server) + REFUNDS_A_BATCH
        for kind in self._riders_first():
            held = {
                n for name in kind.rows.accounts for n in await ledger.holders(tx, server, name)
            }
            for found in await live_messages.open_in(tx, [kind.rows.name], server) if held else ():
                if found.key.number in held:
                    await kind.refund(tx, server, found.key.number, Cause.MODERATOR)
                    if await servers.next_number(tx, "transfers", server) >= enough:
                        return True
        return False

    async def offers(self, tx: Transaction, server: int) -> list[Offer]:
        return [offer for kind in self for offer in await kind.offers(tx, server)]

    async def tell(self, tx: Transaction, server: int, event: Event, news: EventNews) -> None:
        for kind in self:
            await kind.hear(tx, server, event, news)

    async def check_impartial(
        self, tx: Transaction, server: int, moderator: int, player: int
    ) -> None:
        """Refuse a moderator whose stake depends on anything that the player has a part in."""
        await self.check_no_stake(tx, server, moderator, await self._interests(tx, server, player))

    async def check_no_stake(
        self, tx: Transaction, server: int, moderator: int, touched: Iterable[Named]
    ) -> None:
        """Refuse a moderator whose stake depends on any of these."""
        if shared := await self.depending_on(tx, server, moderator, touched):
            name, number = min(shared)
            raise Refusal(self._kinds[name].words.own_stake(number), code="own-stake")

    async def depending_on(
        self, tx: Transaction, server: int, player: int, touched: Iterable[Named]
    ) -> set[Named]:
        """Where the player has a stake that one of these helps to decide."""
        own, shared = await self._interests(tx, server, player), set[Named]()
        for past_self in await erasures.possible_past_selves(tx, server, player):
            own |= await self._interests(tx, server, past_self)
        for each in touched if own else ():
            shared |= own & await self._with_riders(tx, server, each)
        return shared

    async def _interests(self, tx: Transaction, server: int, player: int) -> set[Named]:
        return {
            (kind.rows.name, number)
            for kind in self
            for number in await kind.interests(tx, server, player)
        }

    async def _with_riders(self, tx: Transaction, server: int, contest: Named) -> set[Named]:
        """It, and all that its result helps to decide: a match's cup, and the pools on either."""
        found = {contest}
        for kind in self:
            for number in await kind.riding_on(tx, server, *contest):
                found |= await self._with_riders(tx, server, (kind.rows.name, number))
        return found

    def _riders_first(self) -> list[AnyKind]:
        return sorted(self, key=lambda kind: -kind.layer)
