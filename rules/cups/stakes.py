"""A cup's tokens. Transfers are derived from its state, so no action can forget one."""

from collections import Counter
from dataclasses import replace

from rules.cups.state import Cup, Phase, Why
from rules.pots import apportion
from rules.tokens import HOUSE, Account, Reason, Transfer, wallet

ACCOUNT_KIND = "cup"


def account_of(cup: Cup) -> Account:
    return Account(ACCOUNT_KIND, cup.number)


def held(cup: Cup) -> int:
    """What its account must hold."""
    return cup.pot if cup.is_running else 0


def call_off(cup: Cup, why: Why) -> Cup:
    matches = tuple(replace(match, table=None) for match in cup.matches)
    return replace(cup, phase=Phase.CALLED_OFF, why=why, matches=matches)


def places(cup: Cup) -> dict[int, int]:
    """Of a finished cup, by seed: 1 for the final's winner, then 2, 3, 5, 9 by the round lost."""
    last_round = {player: match.round for match in cup.matches for player in match.people}
    winner = cup.matches[-1].winner
    return {
        player: 1 if player == winner else 2 ** (cup.rounds - last_round[player]) + 1
        for player in cup.seeds
    }


def prizes_on_offer(cup: Cup) -> list[int]:
    """From first place down, if everyone who was drawn plays."""
    lesser = _lesser_prizes(cup)[: len(cup.seeds) - 1]
    return [cup.pot - sum(lesser), *lesser]


def _lesser_prizes(cup: Cup) -> list[int]:
    return [cup.pot * percent // 100 for percent in cup.terms.percents[1:]]


def settle(cup: Cup) -> Cup:
    """Once the final is decided. Odd tokens go to the better seeds."""
    placed = {p: place for p, place in places(cup).items() if p in cup.sat and p not in cup.gone}
    if not placed:
        return call_off(cup, Why.NOBODY_PLAYED)
    takers = Counter(placed.values())
    lesser = _lesser_prizes(cup)
    # Both semi-finals' losers are third, and each of them can take one prize.
    purses = Counter({2: sum(lesser[:1][: takers[2]]), 3: sum(lesser[1:][: takers[3]])})
    purses[min(takers)] += cup.pot - purses.total()
    prizes: dict[int, int] = {}
    for place, purse in sorted((+purses).items()):
        tied = [player for player in placed if placed[player] == place]
        prizes.update(zip(tied, apportion(purse, [1] * len(tied)), strict=True))
    return replace(cup, phase=Phase.SETTLED, prizes={p: won for p, won in prizes.items() if won})


def transfers(before: Cup, after: Cup) -> tuple[Transfer, ...]:
    """What moves when a cup goes from one state to the next."""
    escrow, ante = account_of(after), after.terms.ante
    if not ante or (before.entrants is after.entrants and after.is_running):
        return ()
    was, now = before.players, () if after.phase is Phase.CALLED_OFF else after.players
    refunds = (
        Transfer(escrow, HOUSE, ante, Reason.ERASED)
        if player in after.erased
        else Transfer(escrow, wallet(player), ante, Reason.REFUND)
        for player in was
        if player not in now
    )
    antes = (Transfer(wallet(p), escrow, ante, Reason.ANTE) for p in now if p not in was)
    prizes = (Transfer(escrow, wallet(p), won, Reason.PRIZE) for p, won in after.prizes.items())
    return (*refunds, *antes, *prizes)
