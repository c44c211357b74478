"""What is stored must pass its audit whatever a later release does to constants and defaults."""

import json
from contextlib import nullcontext
from dataclasses import fields, replace

import pytest

from bot import audit
from bot.visitor import Place, Visitor
from rules.contest import Entry
from rules.games import GAMES
from rules.games.coach import Level
from rules.games.options import Option
from rules.ranking import ratings
from rules.ranking.formula import Formula
from rules.record import Mismatch, Unreadable, check, dumps, loads
from rules.record.seal import seal
from rules.table import Terms, Why, current_tuning, replay, timing
from rules.table import actions as do
from rules.table.terms import usual_today
from rules.table.tuning import Tuning, first_usual
from storage.table.codec import decode_action, decode_table, encode_action, encode_table
from tests.keepsake import DUMP
from tests.keepsake.opening import open_keepsake
from tests.keepsake.proving import unproved_games
from tests.retuning import constants, lowered, raised, removed, retuned
from tests.rules.make_records import RECORDS, recorded
from tests.rules.playing import Sitting, seeded_dice
from tests.storage.leaderboards.regulars import BOX, Regulars

LATER = (raised, lowered, removed)
THEN = pytest.mark.parametrize(
    "then", [nullcontext, lambda: retuned(raised)], ids=["today", "a later release"]
)
PLAIN = {"for-the-box": False}


def sittings():
    """Between them, they meet everything that can be tuned."""
    dice = seeded_dice(1)
    for game in GAMES:
        table = Sitting(game, PLAIN if game == BOX else {}, people=1, dice=dice)
        table.do(do.Change(1, "pace", "quick")).do(do.PickColour(1, 5)).join(2)
        table.do(do.PlaceBet(9, 1, 5)).start().do(do.GiveTime(100))
        while table.table.is_running and len(table.log) < 30:
            table.press(*table.offered()[0].split(", "))
        while table.table.is_running:
            table.time_out()
        yield table
    night = {"ante": 10, "prizes": "50/30/20", "variant": "plain"}
    for options in (night, night | {"limit": 30}):
        table = Sitting(BOX, options, people=4, dice=dice, night=True, starts_at=5_000)
        yield table.do(do.GiveTime(100)).time_out().play_out()
    yield Sitting(BOX, PLAIN, people=1, dice=dice).time_out()
    untimed = Sitting(BOX, PLAIN, people=3, dice=dice, untimed=True).start()
    untimed.press(*untimed.offered()[0].split(", ")).now = untimed.table.terms.allowance
    untimed.do(do.Claim(9, wants_channel=True))
    untimed.now = timing.closes_at(untimed.table)
    yield untimed.do(do.TimeUp())
    for idle in (True, False):
        table = Sitting("cant-stop", {"ante": 0}, people=1, dice=dice)
        table.do(do.SeatComputer(1, -1, Level.NOVICE)).start().press("roll 4")
        table.now = current_tuning.GIVES_WAY_AFTER
        yield table.do(do.GiveWay()) if idle else table.do(do.CallOff(Why.MODERATOR))


def test_the_search_finds_the_constants():
    names = {name for _, name, _ in constants()}
    assert {"NUDGE_AFTER", "NIGHT_ROUNDS", "PODIUM", "START", "_BETA", "TURNS_NEEDED"} <= names


@pytest.mark.parametrize("change", LATER)
async def test_the_first_release_passes_its_audit_and_proves_its_games(change, sqlite_url):
    async with open_keepsake(sqlite_url) as database:
        with retuned(change):
            assert await audit.problems(database) == []
            assert await unproved_games(database) == []


@pytest.mark.parametrize("change", LATER)
async def test_the_first_releases_unfinished_games_pass_their_audit(change, sqlite_url):
    async with open_keepsake(sqlite_url, DUMP) as database:
        with retuned(change):
            assert await audit.problems(database) == []


@pytest.mark.parametrize("change", LATER)
def test_the_first_releases_records_verify(change):
    with retuned(change):
        for path in RECORDS.iterdir():
            record = loads(path.read_bytes())
            # A later game's record states its numbers, which must be of the same kinds as today's.
            if change is removed and "tuning" in record:
                continue
            assert list(check(record).places) == record["result"]["places"]


@THEN
def test_new_logs_replay_and_new_records_verify(then):
    with then():
        played = list(sittings())
        records = [dumps(recorded(each)) if each.table.result else None for each in played]
        due = [[timing.due_at(o.table) for o in replay(each.log, each.dice)] for each in played]
    for change in LATER:
        with retuned(change):
            for sitting, record, times in zip(played, records, due, strict=True):
                log = [Entry(decode_action(encode_action(a)), at) for a, at in sitting.log]
                tables = [outcome.table for outcome in replay(log, sitting.dice)]
                assert tables[-1] == decode_table(encode_table(sitting.table)) == sitting.table
                assert list(map(timing.due_at, tables)) == times
                if record and change is not removed:
                    assert dumps(recorded(sitting)) == record
                    assert check(loads(record.encode())) == sitting.table.match


async def test_results_of_several_releases_are_recounted_side_by_side(database):
    regulars = await Regulars(database).enrol(3)
    options = PLAIN | {"ante": 0, "variant": "plain", "hints": "off", "scoring": "digits"}
    for release in (nullcontext(), retuned(raised), retuned(lowered)):
        with release:
            for rival in (2, 3):
                await regulars.game(BOX, 1, rival, rounds=3, **options)
    async with database.read() as tx:
        assert len(await tx.rows("SELECT DISTINCT formula FROM results")) == 3
    assert await audit.problems(database) == []
    for change in LATER:
        with retuned(change):
            assert await audit.problems(database) == []


def test_a_new_table_and_a_new_rating_follow_the_constants():
    with retuned(raised):
        tuning, formula = Terms(BOX).tuning, ratings.todays_formula()
        assert tuning.nudge_after == current_tuning.NUDGE_AFTER
        assert Terms(BOX).timer == 30 and Terms(BOX).chosen == {}
        assert tuning.usual.keys() == first_usual(BOX).keys()
    now = Terms(BOX).tuning
    same = [f.name for f in fields(Tuning) if getattr(tuning, f.name) == getattr(now, f.name)]
    assert [name for name in same if not isinstance(getattr(now, name), bool)] == ["colours"]
    assert formula.start == raised(Formula().start)


@pytest.mark.parametrize("game", ["shut-the-box", "cant-stop", "high-rollers"])
def test_every_option_has_a_value_for_tables_that_are_older_than_it(game):
    assert usual_today(GAMES[game]).keys() <= first_usual(game).keys()


def test_an_option_can_be_added(monkeypatch):
    old = Sitting("cant-stop", dice=seeded_dice(0)).start().forfeit(0)
    game, wind = GAMES["cant-stop"], Option("wind", "", True, {True: "", False: ""})
    monkeypatch.setitem(GAMES, game.name, replace(game, options=(wind, *game.options)))
    monkeypatch.setitem(first_usual(game.name), "wind", False)
    new = Sitting("cant-stop", dice=seeded_dice(0)).start().forfeit(0)
    for sitting, windy in ((old, False), (new, True)):
        assert wind.of(decode_table(encode_table(sitting.table)).terms.chosen) is windy
        assert check(loads(dumps(recorded(sitting)).encode())) == sitting.table.match


async def test_a_rematch_keeps_what_was_chosen_and_takes_todays_tuning(database, monkeypatch):
    regulars = await Regulars(database).enrol(2)
    old = await regulars.walkover(1, 2, "cant-stop", board="classic")
    monkeypatch.setattr(current_tuning, "NUDGE_AFTER", 7)
    host = Visitor(1, "Ann", Place(old.server, old.channel), 99)
    terms = (await regulars.landlord.rematch(host, old.number))[0].table.terms
    assert (terms.chosen, terms.tuning.nudge_after) == ({"board": "classic"}, 7)


def test_a_records_tuning_is_sealed():
    record = json.loads((RECORDS / "shut-the-box.v1.json").read_bytes())
    with pytest.raises(Mismatch, match="after sealing"):
        check(record | {"tuning": {"usual": {"timer": 30}}})


@pytest.mark.parametrize(
    "tuning",
    [
        {"podium": []},
        {"podium": [90, 90]},
        {"podium": [110, -10]},
        {"usual": {"tiles": 99}},
        {"usual": {"variant": "darts"}},
        {"usual": {"most_seats": "many"}},
        {"usual": {"night_rounds": -1}},
        {"usual": {"wind": 1}},
        {"wind": 1},
        None,
    ],
)
def test_nonsense_in_a_records_tuning_is_refused(tuning):
    record = json.loads((RECORDS / "shut-the-box.v1.json").read_bytes()) | {"tuning": tuning}
    seal(record)
    with pytest.raises(Unreadable):
        check(loads(json.dumps(record).encode()))
