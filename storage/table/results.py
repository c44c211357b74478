"""What each settled table meant for the people at it."""

from collections import Counter
from dataclasses import replace

from rules.games.game import Tally
from rules.table import Table, replay, walkover
from storage import followers, players
from storage.database import Transaction
from storage.leaderboards import (
    calendar,
    careers,
    computers,
    league,
    lines,
    listing,
    new_accounts,
    ratings,
    scales,
)
from storage.leaderboards.changes import Settled
from storage.leaderboards.result import COLUMNS, Result
from storage.sql import marks
from storage.table import tables
from storage.table.sitting import Sitting

_INSERT = (
    f"INSERT INTO results (server_id, seen_in, {COLUMNS}) "
    f"VALUES (?, {tables.SEEN_IN}, {marks(Result._fields)})"
)


async def record(tx: Transaction, sitting: Sitting, now: float) -> list[Result]:
    """Called once, in the transaction that settles the table. Its size adds no reads.

    A game of a longer match does not count in the League, where a credit scores the match.
    """
    server, for_the_league = sitting.server, not sitting.table.terms.in_match
    people = await players.numbered(tx, server, sitting.table.involved)
    sitting = replace(sitting, people={**sitting.people, **people})
    today = await calendar.today(tx, server, sitting.settings.zone, now)
    results = _results_of(sitting, today, now, uncontested=await _is_walkover(tx, sitting))
    not_erased = {number for number, person in people.items() if person.user_id}
    hidden = {number for number, person in people.items() if person.hidden}
    # Reads come first where they can, since each one sends the writes that were waiting.
    lives = await careers.load(tx, server, people)
    wins = await league.wins_before(tx, server, results)
    results = await ratings.add(tx, server, results, league.ladder() if for_the_league else ())
    results = league.scored(results, wins)
    counted = [result for result in results if result.player in not_erased]
    await lines.add(tx, server, counted, hidden)
    await league.save(tx, server, wins)
    await tx.run_many(_INSERT, [(server, server, sitting.number, *result) for result in results])
    await scales.add(tx, server, results)
    lives = await careers.add(tx, server, counted, lives)
    await computers.add(tx, server, counted)
    await listing.note_played(tx, server, set(sitting.table.people) - hidden, now)
    threw = [people[result.player] for result in results if result.threw]
    await players.note_finished(tx, server, threw, sitting.table.terms.game_name)
    await followers.tell(tx, Settled(server, now, sitting, results, lives))
    return results


async def _is_walkover(tx: Transaction, sitting: Sitting) -> bool:
    if walkover.stayer(sitting.table) is None:
        return False
    outcomes = replay(await tables.ROWS.log(tx, sitting.server, sitting.number), sitting.dice)
    return walkover.is_walkover(sitting.table, (step for each in outcomes for step in each.steps))


def _results_of(
    sitting: Sitting, today: calendar.Today, now: float, *, uncontested: bool
) -> list[Result]:
    table = sitting.table
    assert table.result
    match, scale, people = table.game_on, table.rules.scale, len(table.people)
    paid = Counter[int]()
    for bet, amount in zip(table.bets, table.result.bets_paid, strict=True):
        paid[bet.punter] += amount
    results = []
    for player in sorted(table.involved):
        staked = table.stake_of(player)
        result = Result(
            serial=today.games + 1,
            player=player,
            table_number=table.number,
            game=table.terms.game_name,
            scale=scale,
            at=now,
            day=today.day,
            season=today.season,
            people=people,
            hinted=int(table.hinted),
            staked=staked,
            net=paid[player] - staked,
            walkover=int(uncontested),
            new_account=int(new_accounts.is_new(sitting.people[player], now)),
            computers=" ".join(sorted({seat.level for seat in table.seats if seat.level})),
        )
        if (seat := table.seat_of(player)) is not None:
            prize = table.result.prizes[seat]
            result = result._replace(
                net=result.net + prize,
                place=table.result.places[seat],
                walked_out=int(seat in match.forfeited and not match.thrown[seat]),
                threw=int(match.thrown[seat] > 0),
                prize=prize,
                before_hint=int(table.hinted and table.stood is not None),
                **_tally(table, seat)._asdict(),
            )
        results.append(result)
    return results


def _tally(table: Table, seat: int) -> Tally:
    """A forfeit costs a turn in which nothing was played, so leaving never hides a bad one."""
    if table.stood is not None:
        return table.stood
    tally = table.game_on.position.tally(seat)
    if seat not in table.game_on.forfeited:
        return tally
    idle = table.rules.begin(len(table.seats), seat).time_out(frozenset({seat})).tally(seat)
    return tally._replace(score=tally.score + idle.score, turns=tally.turns + idle.turns)
