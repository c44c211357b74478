import json

import pytest

from rules.games import GAMES
from rules.ranking.ratings import START
from rules.refusal import Refusal
from rules.table import actions
from storage import history, leaderboards, players, seasons
from storage.leaderboards import Board, Measure, Span, lines, profile, ranking, scales
from storage.leaderboards.result import SELECT_RESULTS, Result
from tests.storage.leaderboards.regulars import BOX, HOUR, Regulars

WINS, NET, TOKENS = Board(Measure.WINS), Board(Measure.NET), Board(Measure.TOKENS)
RATING = Board(Measure.RATING, BOX)


async def averages(regulars):
    return next(iter(await regulars.read(scales.played)))


async def erase(tx, server, player):
    await players.anonymise(tx, server, player)
    await leaderboards.forget(tx, server, player)


async def test_a_game_against_a_computer_counts_only_for_the_average(regulars):
    await regulars.game(BOX, 1, computers=1)
    assert await regulars.board(WINS) == await regulars.board(RATING) == []
    ((rank, player, _, provisional),) = await regulars.board(await averages(regulars))
    assert (rank, player, provisional) == (1, 1, True)


async def test_a_hinted_game_counts_on_no_board(regulars):
    await regulars.game(BOX, 1, 2, hints="on", ante=5)
    assert await regulars.read(lines.of_player, 1) == await regulars.read(scales.played) == {}
    career = (await regulars.read(profile.load, 1)).career
    assert (career.games, career.hinted) == (0, 1)


async def test_side_bets_are_in_the_net_winnings_and_nowhere_else(regulars):
    await regulars.beat(1, 2, ante=10, bets=[(3, 1, 5), (4, 2, 20)])
    assert await regulars.figures(NET) == {1: 10, 2: -10, 3: 20, 4: -20}
    assert await regulars.figures(WINS) == {1: 1, 2: 0}
    assert (await regulars.read(history.page, 3, None)).games == []


@pytest.mark.parametrize("game", GAMES)
async def test_a_forfeit_is_a_loss_and_the_worst_of_turns(regulars, game):
    await regulars.walkover(1, 2, game)
    assert await regulars.figures(await averages(regulars)) == {2: 4500 if game == BOX else 0}
    ratings = await regulars.figures(Board(Measure.RATING, game))
    assert list(ratings) == [2] and ratings[2] < START


async def test_leaving_a_lost_game_costs_as_much_as_finishing_it(regulars):
    finished = await regulars.game(BOX, 1, 2, ties="playoff")
    sitting = await regulars.start(BOX, 3, 4, rounds=5)
    while not all(sitting.table.game_on.thrown):
        sitting = await regulars.play_on(sitting, 1)
    await regulars.forfeit(sitting, 4)
    (winner,), ratings = finished.table.winners, await regulars.figures(RATING)
    assert (ratings[3], ratings[4]) == (ratings[winner], ratings[3 - winner])


async def test_a_friend_who_keeps_forfeiting_lifts_nobody_to_the_top(regulars):
    for _ in range(10):
        await regulars.game(BOX, 1, 2, 3, 4)
    for _ in range(100):
        await regulars.walkover(5, 6)
    assert 5 not in await regulars.figures(RATING)
    for _ in range(12):
        sitting = await regulars.start(BOX, 5, 6, rounds=5)
        while not sitting.table.game_on.thrown[1]:
            sitting = await regulars.play_on(sitting, 1)
        await regulars.forfeit(sitting, 6)
    assert (await regulars.board(RATING))[4] == (5, 5, 1540, True)


async def test_scores_add_up_past_64_bits(regulars):
    await regulars.walkover(1, 2, scoring="digits", tiles=12)
    async with regulars.database.write(regulars.server) as tx:
        one = Result(*await tx.row(f"{SELECT_RESULTS} AND player = 2", regulars.server))
        many = one._replace(score=one.score * 50_000, turns=50_000)
        for _ in range(4):
            await lines.add(tx, regulars.server, [many])
    ((board, _, standing),) = (await regulars.read(profile.load, 2)).averages
    assert standing.total == one.score * 200_001 > 2**64
    assert await regulars.figures(board) == {2: one.score * 100}


async def test_a_day_ends_at_midnight_in_the_servers_zone(regulars):
    await regulars.configure(time_zone="Asia/Tokyo")
    regulars.now += 3 * HOUR - 60
    await regulars.beat(1, 2)
    assert await regulars.figures(WINS, Span.DAY) == {1: 1, 2: 0}
    regulars.now += 120
    assert await regulars.figures(WINS, Span.DAY) == {}
    assert await regulars.figures(WINS, Span.WEEK) == {1: 1, 2: 0}


async def test_a_change_of_zone_loses_nothing_and_the_recount_agrees(regulars):
    await regulars.configure(time_zone="Pacific/Kiritimati")
    await regulars.beat(1, 2)
    await regulars.configure(time_zone="Pacific/Pago_Pago")
    await regulars.beat(1, 2)
    assert await regulars.figures(WINS, Span.DAY) == {1: 2, 2: 0}
    assert await regulars.read(leaderboards.differences) == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE standings SET total = '99' WHERE player = 1",
        "UPDATE standings SET merit = merit + 1 WHERE span = 'week'",
        "DELETE FROM standings WHERE player = 2",
        "UPDATE standings SET player = 9 WHERE player = 2",
        "UPDATE ratings SET mu = 2000",
        "UPDATE results SET rating = 2000",
        "UPDATE careers SET wins = 5",
        "DELETE FROM scales",
        "UPDATE results SET league = 9",
        "UPDATE standings SET hidden = 1",
        "UPDATE standings SET old_merit = 4",
        "UPDATE accounts SET played_at = 0",
        "DELETE FROM league_wins",
        "UPDATE computer_records SET wins = 7",
    ],
)
async def test_damage_is_reported_and_rebuilt(regulars, damage):
    await regulars.game(BOX, 1, 2, ante=5)
    await regulars.beat(2, 1)
    await regulars.game(BOX, 2, computers=1)
    before = await regulars.read(exported, 2)
    async with regulars.database.write(regulars.server) as tx:
        await tx.run(damage)
    assert "but the results give" in (await regulars.read(leaderboards.differences))[0]
    await regulars.write(leaderboards.rebuild)
    assert await regulars.read(leaderboards.differences) == []
    assert await regulars.read(exported, 2) == before


async def exported(tx, server, player):
    record = await leaderboards.export(tx, server, player)
    for name in ("results", "credits", "league_wins"):
        record[name] = [row async for page in record[name] for row in page]
    return record


async def test_an_erased_player_leaves_every_board_and_changes_nobody_else(regulars):
    await regulars.game(BOX, 1, 2, 3, ante=5)
    boards = [WINS, NET, TOKENS, RATING, await averages(regulars)]
    before = [await regulars.figures(board) for board in boards]
    await regulars.write(erase, 2)
    assert await regulars.read(leaderboards.differences) == []
    await regulars.write(leaderboards.rebuild)
    for board, figures in zip(boards, before, strict=True):
        del figures[2]
        assert await regulars.figures(board) == figures


async def test_a_game_that_settles_after_an_erasure_does_not_bring_them_back(regulars):
    sitting = await regulars.start(BOX, 1, 2)
    await regulars.write(erase, 2)
    await regulars.act(sitting, actions.Leave(1, may_forfeit=True))
    assert await regulars.figures(WINS) == {1: 0}
    assert await regulars.read(leaderboards.differences) == []


async def test_an_export_is_json_with_only_their_own_figures(regulars):
    await regulars.beat(1, 2, ante=10)
    await regulars.write(seasons.end, regulars.now)
    data = json.loads(json.dumps(await regulars.read(exported, 1)))
    assert [(r["player"], r["day"], r["net"]) for r in data["results"]] == [(1, "2027-01-15", 10)]
    assert [(each["rival"], each["wins"]) for each in data["league_wins"]] == [(2, 1)]
    assert {t["measure"]: t["figure"] for t in data["titles"]} == {
        "league": 3,
        "wins": 1,
        "net": 10,
    }
    assert {line["board"] for line in data["standings"]} >= {"league", "wins", "net", "rating"}


async def test_a_season_ends_once_and_all_time_figures_stay(regulars):
    with pytest.raises(Refusal, match="No game has been played in season 1"):
        await regulars.write(seasons.end, regulars.now)
    await regulars.beat(1, 2)
    await regulars.beat(3, 2)
    season = await regulars.write(seasons.end, regulars.now)
    assert [[p.number for p in title.holders] for title in season.titles] == [[1, 3]] * 2
    assert await regulars.read(seasons.load, 1) == season
    assert await regulars.figures(WINS, Span.SEASON) == {}
    assert await regulars.figures(WINS) == {1: 1, 2: 0, 3: 1}
    with pytest.raises(Refusal, match="season 2"):
        await regulars.write(seasons.end, regulars.now)


async def test_servers_are_counted_apart(regulars):
    others = await Regulars(regulars.database, server=8).enrol(2)
    await regulars.beat(1, 2)
    await others.beat(2, 1)
    await others.write(leaderboards.rebuild)
    assert await regulars.figures(WINS) == {1: 1, 2: 0}
    assert await others.figures(WINS) == {1: 0, 2: 1}


@pytest.mark.parametrize("most_merits", [1, 3, 7, 99])
async def test_ranks_are_shared_across_pages_read_from_either_end(
    regulars, monkeypatch, most_merits
):
    monkeypatch.setattr(ranking, "MOST_MERITS", most_merits)
    await regulars.enrol(33)
    async with regulars.database.write(regulars.server) as tx:
        await tx.run("UPDATE accounts SET balance = owner / 7, played_at = ?", regulars.now)
    expected = sorted((1 + sum(m // 7 > n // 7 for m in range(1, 48)), n) for n in range(1, 48))
    assert [line[:2] for line in await regulars.board(TOKENS)] == expected
    assert (await regulars.page(TOKENS, number=10**15)).number == 4
    for position in (0, 9, 10, 20, 26, 39, 46):
        rank, caller = expected[position]
        for asked, number in ((None, position // 10), (1, 1), (3, 3)):
            page = await regulars.page(TOKENS, number=asked, caller=caller)
            assert (page.number, page.players, page.own.rank) == (number, 47, rank)
            shown = [(line.rank, line.person.number) for line in page.lines]
            assert shown == expected[number * 10 :][:10]


async def test_a_profile_has_the_rivalry_and_the_histories(regulars):
    for winner, loser in [(1, 2), (1, 2), (2, 1), (1, 3)]:
        await regulars.beat(winner, loser, ante=10)
    found = await regulars.read(profile.load, 1, 2)
    assert found.rivalry == (2, 0, 1, True)
    assert (await regulars.read(profile.load, 2, 1)).rivalry == (1, 0, 2, True)
    assert found.token_history == [500, 490, 510, 500, 520, 510, 500, 520]
    assert len(found.rating_history) == 4
    assert found.rating_history[-1] == (await regulars.figures(RATING))[1]
    assert (found.career.streak, found.career.best_streak, found.career.biggest_pot) == (1, 2, 20)
