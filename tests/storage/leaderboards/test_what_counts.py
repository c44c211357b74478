from zoneinfo import ZoneInfo

import pytest

from bot.me import personal_data
from bot.visitor import Place, Visitor
from rules.games import GAMES
from rules.games.coach import Level
from rules.table import actions, play
from storage import followers, leaderboards, players, seasons
from storage.database import Violation
from storage.leaderboards import (
    Board,
    Measure,
    Span,
    calendar,
    credits,
    hiding,
    movement,
    profile,
    ranking,
)
from storage.leaderboards.credits import Score
from storage.leaderboards.result import SELECT_RESULTS, Result
from storage.players import Person
from tests.storage.leaderboards.regulars import BOX, HOUR

LEAGUE, WINS = Board(Measure.LEAGUE), Board(Measure.WINS)
NET, TOKENS, RATING = Board(Measure.NET), Board(Measure.TOKENS), Board(Measure.RATING, BOX)
DAY = 24 * HOUR


@pytest.fixture(autouse=True)
async def recounted(regulars):
    yield
    assert await regulars.read(leaderboards.differences) == []


@pytest.fixture
def heard(monkeypatch):
    changes = []

    async def follow(tx, change):
        changes.append(change)

    monkeypatch.setattr(followers, "FOLLOWERS", [follow])
    return changes


async def bar(regulars, player, barred=True):
    async with regulars.database.write(regulars.server) as tx:
        person = await players.find(tx, regulars.server, player)
        await hiding.set_barred(tx, regulars.server, person, regulars.now, barred=barred)


async def erase_and_return(regulars, user):
    await personal_data.erase(regulars.context, Visitor(user, "", Place(regulars.server, 1), 0))
    return (await regulars.write(players.enrol, user, "Back", regulars.now)).number


async def test_a_walkover_pays_the_pot_and_is_no_win(regulars):
    await regulars.beat(1, 2)
    await regulars.walkover(1, 3, ante=500)
    assert await regulars.figures(NET) == {1: 500, 3: -500}
    assert await regulars.figures(WINS) == {1: 1, 2: 0, 3: 0}
    assert await regulars.figures(LEAGUE) == {1: 3, 2: 0}
    career = (await regulars.read(profile.load, 1)).career
    assert (career.wins, career.streak, career.contests) == (1, 1, 1)


@pytest.mark.parametrize("game", GAMES)
async def test_it_is_a_walkover_until_the_winner_has_finished_a_turn(regulars, game):
    async def walkover(finish):
        sitting = await regulars.start(game, 1, 2)
        (first,), turn = sitting.table.game_on.due, sitting.table.game_on.position.turn
        while (
            finish and first in (match := sitting.table.game_on).due and not match.thrown[1 - first]
        ):
            sitting = await regulars.play_on(sitting, 1)
        assert finish == (sitting.table.game_on.position.turn != turn)
        await regulars.forfeit(sitting, 2 - first)
        async with regulars.database.read() as tx:
            last = await tx.row(f"{SELECT_RESULTS} ORDER BY serial DESC", regulars.server)
        return Result(*last).walkover

    assert (await walkover(finish=False), await walkover(finish=True)) == (1, 0)


async def test_the_league_scores_as_its_examples_say(regulars):
    for _ in range(10):
        await regulars.beat(1, 2)
        await regulars.beat(3, 4, 5, 6)
    for rival in 8, 9, 10, 11:
        await regulars.beat(7, rival)
    scored = {n: points for n, points in (await regulars.figures(LEAGUE)).items() if points}
    assert scored == {7: 12, 1: 6, 3: 6}
    await regulars.beat(1, 2, 3)
    await regulars.beat(1, 3, game="high-rollers")
    assert (await regulars.figures(LEAGUE))[1] == 6 + 3 + 2
    assert (await regulars.figures(WINS))[1] == 12
    regulars.now += 3 * DAY
    await regulars.beat(1, 2)
    assert await regulars.figures(LEAGUE, Span.WEEK) == {1: 3, 2: 0}
    season = await regulars.write(seasons.end, regulars.now)
    assert [person.number for person in season.champions] == [1]


async def finish_in_order(regulars, *order, silent=()):
    """Returns their points. All but the `silent` throw the dice, and then they resign in turn."""
    sitting = await regulars.start(BOX, *order, *silent, night=True)
    for player in order:
        seat = sitting.table.seat_of(player)
        roll = actions.Play(player, seat, 0, play.presses(sitting.table, seat)[0])
        sitting = await regulars.act(sitting, roll)
    for player in [*silent, *order[:0:-1]]:
        sitting = await regulars.forfeit(sitting, player)
    points = {result.player: result.league for result in sitting.results}
    return [points[player] for player in (*order, *silent)]


async def test_each_rival_left_behind_scores_once_a_week(regulars):
    assert await finish_in_order(regulars, 1, 2, 3, 4) == [6, 2, 1, 0]
    assert await finish_in_order(regulars, 1, 2, 3, 4) == [2, 0, 0, 0]
    assert await finish_in_order(regulars, 4, 2, 3, 1) == [6, 1, 1, 0]
    regulars.now += 3 * DAY
    assert await finish_in_order(regulars, *range(1, 12)) == [13, *range(9, -1, -1)]
    assert await regulars.read(leaderboards.differences) == []


async def test_a_duel_neither_scores_places_nor_uses_them_up(regulars):
    assert await finish_in_order(regulars, 1, 2) == [3, 0]
    assert await finish_in_order(regulars, 1, 2, 3) == [5, 1, 0]


async def test_new_accounts_and_those_who_never_threw_make_no_game_bigger(regulars):
    new = await regulars.newcomer(days_old=6)
    assert await finish_in_order(regulars, 1, 2, new) == [3, 0, 0]
    assert await finish_in_order(regulars, 3, 4, silent=(5, 6)) == [3, 0, 0, 0]


async def test_nobody_gains_from_a_new_account_or_loses_to_one(regulars):
    new = await regulars.newcomer(days_old=6)
    await regulars.beat(1, new)
    await regulars.beat(new, 2)
    assert await regulars.figures(WINS) == {1: 1, 2: 0, new: 1}
    assert await regulars.figures(RATING) == {}
    assert await regulars.figures(LEAGUE) == {new: 3}
    regulars.now += DAY
    await regulars.beat(1, new)
    assert (await regulars.figures(LEAGUE))[1] == 3
    assert await regulars.figures(RATING) == {1: 1522, new: 1478}


async def test_losing_and_erasing_over_and_over_gives_one_games_worth(regulars):
    rival = 2
    for _ in range(5):
        await regulars.beat(1, rival)
        rival = await erase_and_return(regulars, 2)
    regulars.now += 29 * DAY
    await regulars.beat(1, rival)
    assert await regulars.figures(RATING) == {1: 1522}
    assert (await regulars.figures(LEAGUE))[1] == 3
    regulars.now += 2 * DAY
    await regulars.beat(1, rival)
    assert (await regulars.figures(LEAGUE))[1] == 6


@pytest.mark.parametrize("how", ["barred", "departed"])
async def test_a_hidden_player_is_on_no_board_takes_no_title_and_comes_back(regulars, heard, how):
    await regulars.beat(2, 3, ante=1)
    await regulars.beat(1, 2, ante=9)
    sitting = await regulars.start(BOX, 1, 4)
    if how == "barred":
        await bar(regulars, 1)
    else:
        await regulars.write(hiding.note_departed, 1, regulars.now)
    await regulars.play_on(sitting)
    for board in LEAGUE, WINS, NET, TOKENS, RATING:
        page = await regulars.page(board, caller=1)
        assert page.own is None and page.lines[0].rank == 1
        assert 1 not in [line.person.number for line in page.lines]
    assert await regulars.read(leaderboards.differences) == []
    season = await regulars.write(seasons.end, regulars.now)
    assert season.champions and 1 not in [p.number for t in season.titles for p in t.holders]

    if how == "barred":
        await bar(regulars, 1, barred=False)
    else:
        person = await regulars.read(players.find, 1)
        await regulars.write(hiding.note_present, person, regulars.now)
    for board in LEAGUE, WINS, NET, TOKENS, RATING:
        assert 1 in await regulars.figures(board)
    await erase_and_return(regulars, 1)
    assert [type(change).__name__ for change in heard] == [
        *("Settled", "Settled", "Hidden", "Settled", "SeasonOver", "Shown", "Erased")
    ]


async def test_the_tokens_board_lists_those_who_played_or_entered_in_30_days(regulars):
    await regulars.beat(1, 2, bets=[(3, 1, 5)])
    regulars.now += 20 * DAY
    entrant, zone = Person(4, 4, "Dee"), ZoneInfo("UTC")
    for _ in range(2):
        await regulars.write(credits.note_entry, "pool:1", entrant, zone, regulars.now)
    assert set(await regulars.figures(TOKENS)) == {1, 2, 4}
    regulars.now += 11 * DAY
    assert set(await regulars.figures(TOKENS)) == {4}


async def test_credits_count_beside_results_and_only_once(regulars):
    await regulars.beat(1, 2, ante=10)
    await regulars.write(credits.add, "pool:1", [Score(1, NET, -4), Score(3, NET, 4)], regulars.now)
    await regulars.beat(1, 2, ante=10)
    await regulars.write(credits.add, "x", [Score(2, NET, 7, replaces=True)], regulars.now)
    assert await regulars.figures(NET, Span.DAY) == {1: 16, 2: 7, 3: 4}
    with pytest.raises(Violation):
        await regulars.write(credits.add, "pool:1", [Score(1, NET, -4)], regulars.now)


async def test_a_match_scores_as_one_win(regulars):
    await regulars.beat(1, 2)
    assert await regulars.write(credits.add_match, "cup:1:1", BOX, 1, 2, regulars.now) == 2
    await regulars.beat(1, 2)
    new = await regulars.newcomer(days_old=1)
    assert await regulars.write(credits.add_match, "cup:1:2", BOX, 1, new, regulars.now) == 0
    assert await regulars.figures(Board(Measure.LEAGUE, BOX)) == {1: 6, 2: 0}


async def test_last_weeks_ranks_are_the_board_as_it_stood(regulars, monkeypatch):
    spans, then = (Span.WEEK, Span.SEASON, Span.EVER), {}
    for week in range(3):
        for _ in range(6):
            await regulars.beat(*regulars.random.sample(range(1, 8 + 2 * week), 2), ante=3)
        async with regulars.database.read() as tx:
            today = await calendar.today(tx, regulars.server, ZoneInfo("UTC"), regulars.now)
        for key in [(board, span) for board in (LEAGUE, NET, RATING) for span in spans]:
            for most in (1, 3, 99):
                monkeypatch.setattr(ranking, "MOST_MERITS", most)
                page = await regulars.page(*key, week=today.period(Span.WEEK))
                asked = *key, today, range(1, 15), page.unmoved
                assert await regulars.read(movement.ranks_last_week, *asked) == then.get(key, {})
            then[key] = {player: rank for rank, player, _, _ in await regulars.board(*key)}
        regulars.now += 7 * DAY


async def test_the_gap_is_to_the_next_better_figure(regulars):
    await regulars.beat(1, 2, 3, ante=10)
    gaps = [
        await regulars.read(ranking.gap_to_next, board, Span.EVER, 0, player, regulars.now)
        for board in (NET, TOKENS)
        for player in (1, 2, 3, 4)
    ]
    assert gaps == [None, 30, 30, None] * 2


async def test_the_record_against_computers_is_by_level(regulars):
    wins = 0
    for _ in range(4):
        wins += 1 in (await regulars.game(BOX, 1, computers=2)).table.winners
    assert (await regulars.read(profile.load, 1)).against_computers == {Level.NOVICE: (4, wins)}
