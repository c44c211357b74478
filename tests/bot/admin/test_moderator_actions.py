"""Moderation, settings and the export, on both engines."""

import asyncio
import csv
import io
from unittest.mock import AsyncMock

import pytest

from bot import audit
from bot.admin import moderator_actions, server_settings
from bot.admin.moderator_actions import Member, Which
from bot.wallets import ledger_csv
from rules.games import GAMES
from rules.refusal import Refusal
from storage import players, servers
from storage.admin import actions
from storage.database import Unavailable
from storage.table import tables
from storage.wallets import statement
from tests.bot.moderating import ANN, BOB, MO, SERVER, Bar


@pytest.fixture
def bar(database):
    return Bar(database)


async def test_bad_amounts_are_refused_and_leave_no_trace(bar):
    for amount in (-5, 0, 2**53 - 1):
        for move in (moderator_actions.grant, moderator_actions.take):
            with pytest.raises(Refusal, match="from 1 to 1,000,000"):
                await move(bar.context, bar.visit(), ANN, amount, "why")
    with pytest.raises(Refusal, match="has only 500"):
        await moderator_actions.take(bar.context, bar.visit(), ANN, 501, "why")
    for reason in (" \0", "x" * 201):
        with pytest.raises(Refusal, match="`reason`"):
            await moderator_actions.grant(bar.context, bar.visit(), ANN, 1, reason)
    assert await bar.read(statement.between, 1, 99) == []
    assert await bar.read(actions.latest_number) == 0


async def test_bad_settings_are_refused_by_name(bar):
    amounts = [
        name.replace("_", "-")
        for name, each in servers.SETTINGS.items()
        if isinstance(each.takes, range)
    ]
    cases = [(name, {name: bad}) for name in amounts for bad in (-5, 2**53 - 1)]
    cases += [(name, {name: 0}) for name in ("largest-ante", "largest-bet")]
    cases += [("token-name", {"token-name": n}) for n in (" ", "a\nb", "\u202e", "x" * 21)]
    cases += [("time-zone", {"time-zone": zone}) for zone in ("", "Mars/Olympus", "Europe")]
    cases += [
        ("no-log", {"log-channel": 1, "no-log": True}),
        ("any-channel", {"allow-channel": 1, "any-channel": True}),
        ("allow-channel", {"disallow-channel": 1}),
    ]
    for name, changes in cases:
        with pytest.raises(Refusal, match=f"`{name}`"):
            await server_settings.change(bar.context, bar.visit(), changes)
    assert await bar.read(servers.settings) == servers.ServerSettings()


async def test_bad_house_rules_are_refused(bar):
    await server_settings.change(bar.context, bar.visit(), {"largest-ante": 10})
    for typed, cause in [
        ({"ante": -5}, "`ante` must be"),
        ({"ante": 11}, "no ante above 10"),
        ({"for-the-box": True}, "no option"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await server_settings.set_house_rules(
                bar.context, bar.visit(), GAMES["shut-the-box"], typed
            )


async def test_a_grant_that_arrives_twice_counts_once(bar):
    visit = bar.visit()
    twice = (moderator_actions.grant(bar.context, visit, ANN, 9, "quiz") for _ in range(2))
    outcomes = await asyncio.gather(*twice, return_exceptions=True)
    assert sum(isinstance(outcome, Refusal) for outcome in outcomes) == 1
    assert await bar.wallet(ANN) == 509


async def test_an_action_and_its_record_fail_together(bar, monkeypatch):
    await bar.landlord.open(bar.visit(ANN), "cant-stop", {"ante": 20})

    async def fail(*_, **__):
        raise Unavailable("full")

    monkeypatch.setattr("storage.ledger.post", fail)
    async with bar.database.write(SERVER) as tx:
        await servers.save_settings(tx, SERVER, servers.ServerSettings(starting_tokens=0))
    with pytest.raises(Unavailable):
        await moderator_actions.call_off(bar.context, bar.visit(), Which())
    assert await bar.read(actions.latest_number) == 0
    assert await bar.read(tables.count_open) == 1


async def test_an_unreadable_table_is_refunded_but_not_by_its_players(bar):
    await bar.landlord.open(bar.visit(ANN), "cant-stop", {"ante": 20})
    async with bar.database.write(SERVER) as tx:
        await tx.run("UPDATE tables SET state = 'rubbish'")
    with pytest.raises(Refusal, match="another moderator"):
        await moderator_actions.call_off(bar.context, bar.visit(ANN), Which())
    with pytest.raises(Refusal, match="cannot be read"):
        await moderator_actions.remove(bar.context, bar.visit(), ANN, Which())
    await moderator_actions.call_off(bar.context, bar.visit(), Which(1))
    assert await bar.wallet(ANN) == 500
    assert await bar.read(tables.count_open) == 0
    assert await audit.problems(bar.database) == []


async def test_a_table_whose_state_disagrees_with_the_ledger_is_refunded(bar):
    await bar.landlord.open(bar.visit(ANN), "cant-stop", {"ante": 20})
    async with bar.database.write(SERVER) as tx:
        await tx.run("UPDATE tables SET state = REPLACE(state, ?, ?)", '"ante":20', '"ante":90')
    _, sitting = await moderator_actions.call_off(bar.context, bar.visit(), Which())
    assert sitting is None
    assert await bar.wallet(ANN) == 500
    assert await bar.read(actions.latest_number) == 1


async def test_a_player_gets_and_can_blank_only_their_own_part_of_the_log(bar):
    await moderator_actions.grant(bar.context, bar.visit(), ANN, 9, "for Ann")
    await moderator_actions.set_barred(bar.context, bar.visit(), BOB, barred=True, reason="for Bob")
    mo, ann, bob = [(await bar.read(players.find, m.user_id)).number for m in (MO, ANN, BOB)]

    async def reasons(player):
        async with bar.database.read() as tx:
            (page,) = [page async for page in actions.export(tx, SERVER, player)]
        return [(row["action"], row["reason"]) for row in page]

    assert await reasons(ann) == [("grant", "for Ann")]
    assert await reasons(mo) == [("grant", ""), ("bar", "")]
    async with bar.database.write(SERVER) as tx:
        await actions.forget(tx, SERVER, ann)
    assert (await reasons(ann), await reasons(bob)) == ([("grant", "")], [("bar", "for Bob")])


async def test_the_welcome_is_claimed_once(database):
    for expected in (True, False):
        async with database.write(SERVER) as tx:
            assert await servers.claim_welcome(tx, SERVER) is expected


async def test_the_export_makes_way_for_players_before_each_page(bar, monkeypatch):
    monkeypatch.setattr(ledger_csv, "LINES_AT_ONCE", 2)
    monkeypatch.setattr(bar.context.writers, "make_way", make_way := AsyncMock())
    for member in (ANN, BOB):
        await moderator_actions.grant(bar.context, bar.visit(), member, 1, "a prize")
    (file,) = [data async for data, _ in ledger_csv.files(bar.context, SERVER, 10_000)]
    _, *transfers = file.splitlines()
    assert make_way.await_count == -(-len(transfers) // 2) > 1


async def test_the_export_keeps_text_as_text_in_files_that_fit(bar, monkeypatch):
    monkeypatch.setattr(ledger_csv, "LINES_AT_ONCE", 4)
    names = ["=1+1", "+44", "-2", "@SUM(A1)", "007", 'a,"b"', "Zoë 🎲"]
    for n, name in enumerate(names):
        await moderator_actions.grant(
            bar.context, bar.visit(), Member(10**17 + 9 + n, name), 1, name
        )
    await moderator_actions.grant(bar.context, bar.visit(), ANN, 1, "a;=1+1")
    files = [data async for data, _ in ledger_csv.files(bar.context, SERVER, 600)]
    assert len(files) > 1 and max(map(len, files)) <= 600
    rows = [row for f in files for row in csv.DictReader(io.StringIO(f.decode("utf-8-sig")))]
    assert [int(row["transfer"]) for row in rows] == list(range(1, 18))
    *grants, last = [row for row in rows if row["reason"] == "grant"]
    assert [(row["to_name"], row["note"], row["to_id"]) for row in grants] == [
        (f"'{name}", f"'{name}", f"'{10**17 + 9 + n}") for n, name in enumerate(names)
    ]
    assert (last["note"], last["from"], last["from_name"]) == ("'a;'=1+1", "house", "")
