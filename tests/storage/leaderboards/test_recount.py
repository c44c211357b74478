"""Every board against a plain recount from the games' records and the ledger."""

from collections import Counter, defaultdict
from datetime import datetime
from fractions import Fraction
from math import floor
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from rules.games import GAMES
from rules.games.coach import all_at_once
from rules.ranking.ratings import Finish, rate
from rules.record import check, record_of
from rules.table import actions
from rules.table.steps import steps_in_parts
from rules.tokens import wallet
from storage import leaderboards, ledger, seasons
from storage.leaderboards import Board, Measure, Span, careers
from storage.leaderboards.boards import tag
from storage.table import tables
from tests.storage.leaderboards.regulars import BOX, HOUR

ZONE = ZoneInfo("Pacific/Auckland")
PLAYERS = range(1, 15)
GAMES_PLAYED = 240
SEASONS_END_AT = (130, 215)
FORFEIT_SCORES = {"sum": 45, "count": 9, "digits": 123456789}
MENU = [
    *[(BOX, {})] * 8,
    (BOX, {"rounds": 2, "scoring": "digits"}),
    (BOX, {"limit": 6, "scoring": "count"}),
    (BOX, {"hints": "on"}),
    (BOX, {"night": True, "rounds": 1}),
    *[("high-rollers", {})] * 3,
    ("cant-stop", {"board": "classic"}),
    ("canoga", {}),
]


async def play_one(regulars):
    random = regulars.random
    game, options = random.choice(MENU)
    solo = game == BOX and not options and random.random() < 0.2
    size = 1 if solo else 6 if "night" in options else random.randint(2, 3 if game == BOX else 2)
    *seated, punter = random.sample(PLAYERS, size + 1)
    computers = int(game == BOX and not options and random.random() < 0.2)
    ante = 0 if computers else random.choice([0, 3, 10])
    bets = [(punter, seated[0], 7), (seated[-1], seated[-1], 4)][: random.choice([0, 0, 1, 2])]
    sitting = await regulars.start(
        game, *seated, bets=() if computers else bets, computers=computers, ante=ante, **options
    )
    if solo and sitting.table.allows_hints and sitting.table.game_on.due == {0}:
        sitting = await regulars.act(sitting, actions.TakeHint(seated[0])) if ante else sitting
    if not solo and random.random() < (0.8 if game == "cant-stop" else 0.15):
        sitting = await regulars.play_on(sitting, random.choice([0, 3, 60]))
        if sitting.table.is_running and 0 in sitting.table.game_on.position.playing:
            sitting = await regulars.forfeit(sitting, seated[0])
    return await regulars.play_on(sitting)


async def from_its_record(regulars, sitting, season):
    table = sitting.table
    steps = all_at_once(
        steps_in_parts(await regulars.read(tables.ROWS.log, table.number), sitting.dice)
    )
    record = record_of(table, steps, sitting.dice.secret)
    check(record)
    left = {seat for event in record["events"] for seat in event.get("forfeited", ())}
    threw = {event["seat"] for event in record["events"] if "dice" in event}
    worst = FORFEIT_SCORES[record["options"].get("scoring", "sum")] * (record["game"] == BOX)
    seats = []
    for seat, kind in enumerate(record["seats"]):
        tally = steps[-1].after.position.tally(seat)
        if kind == "person":
            seats.append(
                SimpleNamespace(
                    player=table.seats[seat].player,
                    place=record["result"]["places"][seat],
                    score=int(record["result"]["scores"][seat]) + worst * (seat in left),
                    turns=tally.turns + (seat in left),
                    boxes=tally.boxes_shut,
                    walked_out=seat in left - threw,
                    threw=seat in threw,
                )
            )
    people = [n for n, kind in enumerate(record["seats"]) if kind == "person"]
    stayed = [n for n in people if n not in left - threw]
    until = next((n for n, step in enumerate(steps) if step.after.forfeited), 0)
    turns = {step.before.position.turn for step in steps[: until + 1]}
    return SimpleNamespace(
        walkover=len(stayed) == 1 < len(people) and len(turns) == 1,
        name=record["game"],
        scale=table.rules.scale,
        hinted=table.hinted,
        seats=seats,
        net=await net_by_the_ledger(regulars, table),
        when=datetime.fromtimestamp(regulars.now, ZONE),
        season=season,
    )


async def net_by_the_ledger(regulars, table):
    async with regulars.database.read() as tx:
        rows = await tx.rows(
            "SELECT source_kind, source_owner, target_owner, amount FROM transfers "
            "WHERE server_id = ? AND key LIKE ?",
            *(regulars.server, f"table:{table.number}:%"),
        )
    net = Counter()
    for source, payer, payee, amount in rows:
        net[payer if source == "wallet" else payee] += -amount if source == "wallet" else amount
    # Starting alone gives every stake back, so nothing was played for. Nor was a refunded bet.
    anted = table.people if table.ante else ()
    played_for = {player: amount for player, amount in net.items() if amount or player in anted}
    return played_for if len(table.seats) > 1 else {}


def within(span, game, now, season):
    return {
        Span.DAY: game.when.date() == now.date(),
        Span.WEEK: game.when.isocalendar()[:2] == now.isocalendar()[:2],
        Span.MONTH: (game.when.year, game.when.month) == (now.year, now.month),
        Span.SEASON: game.season == season,
        Span.EVER: True,
    }[span]


def is_contest(game, seat):
    return len(game.seats) > 1 and (seat.walked_out or not game.walkover)


def recount(games, counts):
    """Figures by board and player, each with whether it is provisional."""
    sums, turns, ratings, rated = defaultdict(Counter), defaultdict(Counter), {}, defaultdict(set)
    met, passed = Counter(), set()
    for game in (game for game in games if not game.hinted):
        points, week = Counter(), game.when.isocalendar()[:2]
        for seat in game.seats if game.seats[1:] and not game.walkover else ():
            beaten = [
                (week, seat.player, s.player) for s in game.seats if s.place > 1 == seat.place
            ]
            points[seat.player] = max(0, 3 - min((met[pair] for pair in beaten), default=3))
            met.update(beaten)
            rivals = [s for s in game.seats if s.threw and s is not seat]
            if seat.threw and len(rivals) >= 2:
                behind = {(week, seat.player, s.player) for s in rivals if s.place > seat.place}
                points[seat.player] += len(behind - passed)
                passed |= behind
        finishes = sorted(Finish(seat.player, seat.place, seat.walked_out) for seat in game.seats)
        ratings.setdefault(game.name, {}).update(new := rate(finishes, ratings.get(game.name, {})))
        if not counts(game):
            continue
        rated[game.name] |= set(new)
        for name in ("", game.name):
            sums[Board(Measure.NET, name)].update(game.net)
            sums[Board(Measure.LEAGUE, name)].update(points)
            for seat in game.seats:
                if is_contest(game, seat):
                    sums[Board(Measure.WINS, name)][seat.player] += seat.place == 1
                if seat.boxes:
                    sums[Board(Measure.BOXES, name)][seat.player] += seat.boxes
        for seat in (seat for seat in game.seats if seat.turns):
            board = Board(Measure.AVERAGE, game.name, tag(game.scale))
            sums[board][seat.player] += seat.score
            turns[board][seat.player] += seat.turns
    boards = {board: {n: (total, False) for n, total in sums[board].items()} for board in sums}
    for board, played in turns.items():
        boards[board] = {n: (shown(Fraction(sums[board][n], t)), t < 10) for n, t in played.items()}
    for name, players in rated.items():
        boards[Board(Measure.RATING, name)] = {
            n: (ratings[name][n].points, ratings[name][n].provisional) for n in players
        }
    return boards


def shown(average):
    half = Fraction(1, 2)
    return floor(average + half) * 100 if average >= 1000 else floor(average * 100 + half)


def ranked(board, figures):
    sign = 1 if board.measure is Measure.AVERAGE and GAMES[board.game].low_is_good else -1
    keys = {n: (provisional, sign * figure) for n, (figure, provisional) in figures.items()}
    return sorted((1 + sum(k < keys[n] for k in keys.values()), n, *figures[n]) for n in figures)


async def compare(regulars, games, season):
    now = datetime.fromtimestamp(regulars.now, ZONE)
    every_board = recount(games, lambda game: True)
    for span in Span:
        expected = recount(games, lambda game, span=span: within(span, game, now, season))
        for board in every_board:
            lines = ranked(board, expected.get(board, {}))
            assert await regulars.board(board, span) == lines, (board, span)
            for position, (rank, player, *_) in list(enumerate(lines))[-2:]:
                page = await regulars.page(board, span, number=None, caller=player)
                assert (page.own.rank, page.number) == (rank, position // 10)
                assert page.own in page.lines
    wallets = {n: (await regulars.read(ledger.balance, wallet(n)), False) for n in PLAYERS}
    assert await regulars.board(Board(Measure.TOKENS)) == ranked(Board(Measure.TOKENS), wallets)
    return every_board


async def test_every_board_equals_a_recount_across_weeks_months_and_seasons(regulars):
    await regulars.configure(time_zone=ZONE.key)
    games, season = [], 1
    for number in range(1, GAMES_PLAYED + 1):
        regulars.now += 2 * HOUR
        games.append(await from_its_record(regulars, await play_one(regulars), season))
        if number in SEASONS_END_AT:
            boards = recount(games, lambda game, season=season: game.season == season)
            await compare(regulars, games, season)
            titles = (await regulars.write(seasons.end, regulars.now)).titles
            untitled = {Measure.TOKENS, Measure.DAILY, Measure.STREAKS, Measure.CUPS}
            assert {title.measure for title in titles} == set(Measure) - untitled - {
                Measure.TIPSTERS
            }
            for title in titles:
                board = Board(title.measure, title.game, title.scale and tag(title.scale))
                firsts = [line[1:] for line in ranked(board, boards[board]) if line[0] == 1]
                assert [(p.number, title.figure, False) for p in title.holders] == firsts
            season += 1

    boards = await compare(regulars, games, season)
    assert len({game.when.month for game in games}) == 2
    assert len({game.when.isocalendar().week for game in games}) > 2
    assert {board.game for board in boards} == {"", *GAMES}
    assert any(game.hinted for game in games) and any(game.walkover for game in games)
    assert any(seat.walked_out for game in games for seat in game.seats)
    for player, career in (await regulars.read(careers.load, PLAYERS)).items():
        own = [(g, s) for g in games for s in g.seats if s.player == player and not g.hinted]
        form = "".join(
            "W" if seat.place == 1 else " " for game, seat in own if is_contest(game, seat)
        )
        assert (career.games, career.wins) == (len(own), form.count("W"))
        assert career.streak == len(form.split(" ")[-1])
        assert career.best_streak == max(map(len, form.split(" ")))
        assert career.net == sum(game.net.get(player, 0) for game in games if not game.hinted)

    assert await regulars.read(leaderboards.differences) == []
    async with regulars.database.write(regulars.server) as tx:
        for table in ("standings", "ratings", "careers", "scales", "league_wins"):
            await tx.run(f"DELETE FROM {table}")
        await tx.run("UPDATE results SET rating = NULL, league = NULL")
    await regulars.write(leaderboards.rebuild)
    await compare(regulars, games, season)
