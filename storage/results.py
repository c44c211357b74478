"""What each settled table meant for the people at it."""

from collections import Counter

from rules.game import Tally
from rules.table import Table
from storage.database import Transaction
from storage.sitting import Sitting
from storage.standings import calendar, careers, lines, ratings, scales
from storage.standings.result import COLUMNS, Result
from storage.standings.sql import marks

_INSERT = f"INSERT INTO results (server_id, {COLUMNS}) VALUES (?, {marks(Result._fields)})"


async def record(tx: Transaction, sitting: Sitting, now: float) -> None:
    """Called once, in the transaction that settles the table. Its size adds no statements."""
    server = sitting.server
    today = await calendar.today(tx, server, sitting.settings.zone, now)
    results = await ratings.add(tx, server, _results_of(sitting.table, today, now))
    await tx.run_many(_INSERT, [(server, *result) for result in results])
    await scales.add(tx, server, results)
    not_erased = [result for result in results if sitting.people[result.player].user_id]
    await lines.add(tx, server, not_erased)
    await careers.add(tx, server, not_erased)


def _results_of(table: Table, today: calendar.Today, now: float) -> list[Result]:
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
        )
        if (seat := table.seat_of(player)) is not None:
            prize = table.result.prizes[seat]
            result = result._replace(
                net=result.net + prize,
                place=table.result.places[seat],
                walked_out=int(seat in match.forfeited and not match.thrown[seat]),
                prize=prize,
                **_tally(table, seat)._asdict(),
            )
        results.append(result)
    return results


def _tally(table: Table, seat: int) -> Tally:
    """A forfeit costs a turn in which nothing was played, so leaving never hides a bad one."""
    tally = table.game_on.position.tally(seat)
    if seat not in table.game_on.forfeited:
        return tally
    idle = table.rules.begin(len(table.seats), seat).time_out(frozenset({seat})).tally(seat)
    return tally._replace(score=tally.score + idle.score, turns=tally.turns + idle.turns)
