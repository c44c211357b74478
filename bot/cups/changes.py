"""The one way in which a stored cup changes, whoever asks: a player, the clock or a table."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.tables.landlord import Landlord
from rules import table as table_rules
from rules.cups import Cup, Match, Outcome, Phase, Release, Why, actions, apply
from rules.cups.stakes import ACCOUNT_KIND
from rules.dice import DerivedDice
from rules.ratings import Rating
from rules.refusal import Stale
from rules.table import walkover
from rules.tokens import Account
from storage import credits, events, followers, ledger, outbox, tables, write_offs
from storage.changes import CupWon
from storage.codec import Unreadable
from storage.cups import finding, personal, rows
from storage.cups.notices import CupEnded
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.standings import Board, Measure, ratings
from storage.standings.boards import ALL_GAMES

log = logging.getLogger(__name__)


async def current(
    landlord: Landlord, tx: Transaction, server: int, number: int
) -> StoredCup | None:
    """A cup that is ready for an action: owed no time, and rid of anyone who may not play.

    A damaged cup is refunded, so that it holds nothing else up.
    """
    try:
        stored = await rows.load(tx, server, number)
    except Unreadable as error:
        log.error("Cup %d of server %d is written off: %s.", number, server, error)
        await _write_off(tx, server, number, landlord.now())
        return None
    if stored is None or not stored.cup.is_open:
        return stored
    if stored.owed:
        stored = await unless_stale(landlord, tx, stored, actions.GiveTime(stored.owed))
    for player in stored.cup.players:
        if stored.people[player].hidden and player not in stored.cup.gone:
            removal = actions.Remove(player, contested=await is_contested(tx, stored, player))
            stored = await unless_stale(landlord, tx, stored, removal)
    return stored


async def carry_out(
    landlord: Landlord, tx: Transaction, stored: StoredCup, action: actions.Action
) -> StoredCup:
    """Apply an action, and write the cup, its tokens, its standings and all that follows."""
    server, now = stored.server, landlord.now()
    outcome = apply(stored.cup, action, stored.dice, now)
    after, cup = await rows.save(tx, stored, outcome.cup, action, now), outcome.cup
    # A payout's key leaves out the version, so that the database refuses a second one.
    moment = cup.version if cup.is_open else "payout"
    await ledger.post_all(tx, server, outcome.transfers, key=f"cup:{cup.number}:{moment}", now=now)
    for release in outcome.released:
        await _close_table(landlord, tx, server, release)
    await _count(tx, server, outcome, now)
    await _tell_pools(tx, server, stored.cup, cup, now)
    if not cup.is_open and cup.why not in (Why.CANCELLED, Why.UNREACHABLE):
        await outbox.add(tx, server, CupEnded(cup.number), now)
    return after


async def unless_stale(
    landlord: Landlord, tx: Transaction, stored: StoredCup, action: actions.Action
) -> StoredCup:
    with suppress(Stale):
        return await carry_out(landlord, tx, stored, action)
    return stored


async def call_off(
    landlord: Landlord, tx: Transaction, server: int, number: int, why: Why = Why.MODERATOR
) -> None:
    """Give every ante back. Safe to repeat."""
    if stored := await current(landlord, tx, server, number):
        await unless_stale(landlord, tx, stored, actions.CallOff(why))


async def withdraw_everywhere(
    landlord: Landlord, tx: Transaction, server: int, player: int
) -> None:
    """For an erasure. An ante comes back only if the draw has not been made."""
    await personal.stop_naming(tx, server, player, landlord.now())
    for number in await personal.interests(tx, server, player):
        if stored := await current(landlord, tx, server, number):
            await unless_stale(landlord, tx, stored, actions.Remove(player, erased=True))


async def reseal(landlord: Landlord, server: int, number: int) -> None:
    """Have a new secret make the draw, if that is still to come."""
    secret = landlord.new_secret()
    async with landlord.database.write(server) as tx:
        stored = await current(landlord, tx, server, number)
        if stored and stored.cup.phase is Phase.ENTRIES:
            await carry_out(landlord, tx, stored, actions.Reseal(DerivedDice(secret).commitment))
            await rows.replace_secret(tx, server, number, secret)


async def ratings_of(tx: Transaction, stored: StoredCup) -> dict[int, float]:
    cup = stored.cup
    found = await ratings.of(tx, stored.server, cup.terms.each_game.game_name, cup.players)
    return {player: found.get(player, Rating()).points for player in cup.players}


async def is_contested(tx: Transaction, stored: StoredCup, player: int) -> bool:
    """Whether they are in a game that would be more than a walkover if they left it now."""
    match = stored.cup.next_match(player)
    if match is None or match.table is None:
        return False
    try:
        sitting = await tables.load(tx, stored.server, match.table)
        entries = await tables.log(tx, stored.server, match.table)
    except Unreadable:
        return False
    if sitting is None or sitting.table.match is None or sitting.table.why:
        return False
    if sitting.table.is_open:
        leaving = table_rules.actions.Leave(player, may_forfeit=True)
        entries.append(table_rules.Entry(leaving, entries[-1].at))
    outcomes = list(table_rules.replay(entries, sitting.dice))
    return not walkover.is_walkover(outcomes[-1].table, (s for o in outcomes for s in o.steps))


async def _close_table(landlord: Landlord, tx: Transaction, server: int, release: Release) -> None:
    try:
        sitting = await tables.load(tx, server, release.table)
    except Unreadable:
        await landlord.write_off(tx, server, release.table)
        return
    if sitting and sitting.table.is_open:
        action: table_rules.actions.Action = table_rules.actions.CallOff(table_rules.Why.NOT_NEEDED)
        if release.forfeits and sitting.table.match:
            action = table_rules.actions.Leave(release.forfeits, may_forfeit=True)
        await landlord.carry_out(tx, replace(sitting, owed=0), action)


async def _count(tx: Transaction, server: int, outcome: Outcome, now: float) -> None:
    cup = outcome.cup
    for match in outcome.decided:
        await _count_match(tx, server, cup, match, now)
    if cup.phase is not Phase.SETTLED:
        return
    game, ante = cup.terms.each_game.game_name, cup.terms.ante
    scores = [
        credits.Score(player, Board(Measure.NET, name), cup.prizes.get(player, 0) - ante)
        for player in (cup.players if ante else ())
        for name in (ALL_GAMES, game)
    ]
    await credits.add(tx, server, f"cup:{cup.number}", scores, now)
    if cup.counts and cup.champion:
        won = [credits.Score(cup.champion, Board(Measure.CUPS, n), 1) for n in (ALL_GAMES, game)]
        await credits.add(tx, server, f"cup:{cup.number}", won, now)
        await followers.tell(tx, CupWon(server, now, cup.champion, cup))


async def _count_match(tx: Transaction, server: int, cup: Cup, match: Match, now: float) -> None:
    if match.contested and match.winner:
        (loser,) = set(match.people) - {match.winner}
        key, game = f"cup:{cup.number}:{match.number}", cup.terms.each_game.game_name
        await credits.add_match(tx, server, key, game, match.winner, loser, now)


async def _tell_pools(tx: Transaction, server: int, before: Cup, cup: Cup, now: float) -> None:
    event = finding.event(cup.number)
    if cup.players != before.players:
        await events.players_changed(tx, server, event, cup.players, now)
    if cup.seeds and not before.seeds:
        await events.started(tx, server, event, int(cup.salt[:15], 16), now)
    if cup.phase is Phase.SETTLED:
        await events.finished(tx, server, event, [cup.champion] if cup.champion else [], now)
    elif cup.phase is Phase.CALLED_OFF:
        await events.called_off(tx, server, event, now)


async def _write_off(tx: Transaction, server: int, number: int, now: float) -> None:
    """Refund by the ledger alone. Any games that are in play go on as ordinary ones."""
    if not await rows.write_off(tx, server, number, now):
        return
    await write_offs.refund(tx, server, Account(ACCOUNT_KIND, number), now)
    await events.called_off(tx, server, finding.event(number), now)
