"""Awarding badges, in the transaction that stores the result which earned them."""

from collections.abc import Mapping

from rules.ranking.badges import Deed, earned_by
from storage import players
from storage.database import Transaction
from storage.leaderboards import careers
from storage.leaderboards.changes import Change, Credited, Erased, Settled
from storage.trophies.badges import deeds, rows
from storage.trophies.badges.rows import Earned


async def follow(tx: Transaction, change: Change) -> None:
    server, now = change.server, change.now
    match change:
        case Settled(sitting=sitting, results=results, careers=lives):
            counted = [each for each in results if each.player in lives]
            done = {each.player: await deeds.at_table(tx, sitting, each) for each in counted}
            await rows.add(tx, server, _earned(done, lives), f"table:{sitting.number}", now)
        case Credited(credits=[first, *_] as credits):
            done = {c.player: Deed(won_cup=True) for c in credits if c.board == deeds.CUPS}
            await award(tx, server, first.key, done, now)
        case Erased(player=player):
            await rows.forget(tx, server, player)


async def award(
    tx: Transaction, server: int, source: str, done: Mapping[int, Deed], now: float
) -> None:
    """`done` is by player. The careers must count the result already."""
    if not done:
        return
    earned = _earned(done, await careers.load(tx, server, done))
    people = await players.numbered(tx, server, {player for player, _ in earned})
    await rows.add(tx, server, [e for e in earned if people[e.player].user_id], source, now)


def _earned(done: Mapping[int, Deed], lives: Mapping[int, careers.Career]) -> list[Earned]:
    return [Earned(p, badge) for p, deed in done.items() for badge in earned_by(deed, lives[p])]
