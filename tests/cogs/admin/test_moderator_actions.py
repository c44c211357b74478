"""Moderators at tables and wallets, and the record of what they did."""

import csv
import io

import pytest

from bot import limits
from bot.wallets import ledger_csv
from tests.acting import is_over, labels
from tests.wire import Perm


@pytest.mark.parametrize("by", ["channel", "game"])
async def test_a_game_is_called_off_from_another_channel(pub, mod, by):
    office = pub.world.channel("office")
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, ante=20)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=7)
    await pub.press(pub.ann, table, "Start")
    suggested = await pub.world.autocomplete(mod, office, "admin call-off", "game", game="")
    assert [(c["name"], c["value"]) for c in suggested] == [("Game 1 in #pub", 1)]

    which = {by: pub.here if by == "channel" else 1}
    assert "called off game 1" in (await pub.slash(mod, "admin call-off", office, **which)).text
    assert "A moderator called this table off" in table.text
    again = await pub.slash(mod, "admin call-off", office, **which)
    assert "no table in" in again.text or "not open" in again.text
    assert [await pub.wallet(p) for p in (pub.ann, pub.bob, pub.cid)] == [500] * 3


@pytest.mark.rough
async def test_a_table_in_a_hidden_channel_is_called_off(pub, mod):
    await pub.game("cant-stop", pub.ann, pub.bob, ante=20)
    pub.here.bot_permissions = Perm(0)
    answer = await pub.slash(mod, "admin call-off", pub.world.channel("office"), game=1)
    assert "called off game 1" in answer.text
    assert await pub.wallet(pub.ann) == await pub.wallet(pub.bob) == 500


@pytest.mark.parametrize("stake", ["seat", "bet"])
async def test_nobody_moderates_a_table_where_they_have_a_stake(pub, mod, stake):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, ante=20)
    if stake == "seat":
        await pub.press(mod, table, "Join")
    else:
        await pub.slash(mod, "bet", player=pub.ann, amount=5)
    for command, options in [
        ("call-off", {}),
        *((c, {"player": pub.bob}) for c in ("remove", "bar")),
    ]:
        answer = await pub.slash(mod, f"admin {command}", **options)
        assert "another moderator must" in answer.text
    assert await pub.wallet(pub.bob) == 480
    assert "No moderator has done anything" in (await pub.slash(mod, "admin log")).text
    assert "barred **Cid**" in (await pub.slash(mod, "admin bar", player=pub.cid)).text


async def test_removal_refunds_in_the_lobby_and_forfeits_in_a_game(pub, mod):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, pub.cid, ante=20)
    assert "not sitting" in (await pub.slash(mod, "admin remove", player=pub.dee)).text
    await pub.slash(mod, "admin remove", player=pub.cid)
    assert "Cid" not in table.text
    await pub.press(pub.ann, table, "Start")
    assert "forfeit" in (await pub.slash(mod, "admin remove", player=pub.ann)).text
    assert is_over(table)
    assert [await pub.wallet(p) for p in (pub.ann, pub.bob, pub.cid)] == [480, 520, 500]


async def test_a_bar_stops_new_play_and_leaves_a_game_to_finish(pub, mod):
    other = pub.world.channel("snug")
    await pub.game("shut-the-box", pub.ann, pub.bob)
    await pub.slash(mod, "admin bar", player=pub.ann)
    assert "already barred" in (await pub.slash(mod, "admin bar", player=pub.ann)).text
    assert "has barred you" in (await pub.lobby("cant-stop", pub.ann, channel=other)).text
    assert is_over(await pub.finish(pub.ann, pub.bob))
    await pub.slash(mod, "admin unbar", player=pub.ann)
    assert "Join" in labels(await pub.lobby("cant-stop", pub.ann, channel=other))


async def test_grants_and_takings_are_logged_as_text(pub, mod):
    log = pub.world.channel("log")
    await pub.slash(mod, "admin settings", log_channel=log)
    await pub.slash(mod, "admin grant", player=pub.ann, amount=70, reason="@everyone won")
    await pub.slash(mod, "admin take", player=pub.ann, amount=20, reason="too much")
    short = await pub.slash(mod, "admin take", player=pub.ann, amount=551, reason="all")
    robot = await pub.slash(mod, "admin grant", player=pub.world.bot_user, amount=1, reason="x")
    assert "has only 550" in short.text and "is a bot" in robot.text
    assert await pub.wallet(pub.ann) == 550
    _, granted, taken = log.history()
    assert granted.text == (
        f"**Mo** ({mod.mention}) granted **70** tokens to **Ann** ({pub.ann.mention}). "
        r"Reason: \@everyone won"
    )
    assert "took **20**" in taken.text and not granted.pings


async def test_the_log_has_every_action_in_pages_that_fit(pub, mod):
    for amount in range(1, 15):
        await pub.slash(mod, "admin grant", player=pub.ann, amount=amount, reason="*" * 200)
    page = await pub.slash(mod, "admin log")
    seen = page.text
    while "Older" in labels(page):
        seen += (await pub.press(mod, page, "Older")).text
    found = [int(part.partition("*")[0]) for part in seen.split("granted **")[1:]]
    assert found == list(range(14, 0, -1))

    mod.permissions = Perm.USUAL
    assert "Manage Server" in (await pub.press(mod, page, "Newest")).text


async def test_a_long_ledger_is_sent_in_parts(pub, mod, monkeypatch):
    monkeypatch.setattr(ledger_csv, "LARGEST_FILE", 400)
    for amount in range(1, 6):
        await pub.slash(mod, "admin grant", player=pub.ann, amount=amount, reason="quiz")
    action = await pub.world.slash(mod, pub.here, "admin export")
    await pub.idle()
    parts = [action.original, *action.followups]
    assert len(parts) > 1 and all(part.ephemeral for part in parts)
    assert ["the last" in part.text for part in parts] == [False] * (len(parts) - 1) + [True]
    texts = [part.files[0].data.decode("utf-8-sig") for part in parts]
    amounts = [row["amount"] for text in texts for row in csv.DictReader(io.StringIO(text))]
    assert amounts == ["500", "500", "1", "2", "3", "4", "5"]
    assert "exported the ledger" in (await pub.slash(mod, "admin log")).text


async def test_exporting_is_costly_and_needs_attach_files(pub, mod):
    for _ in range(limits.COSTLY_COMMANDS_A_MINUTE):
        pub.bot.costly.spend(mod.id)
    assert "times a minute" in (await pub.slash(mod, "admin export")).text
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    assert "Attach Files" in (await pub.slash(mod, "admin export")).text


async def test_the_owner_can_call_off_their_own_table_and_it_is_logged(pub, mod):
    await pub.game("cant-stop", mod, pub.bob, ante=20)
    assert "or the server's owner" in (await pub.slash(mod, "admin call-off")).text
    pub.bot.get_guild(pub.server).owner_id = mod.id
    await pub.slash(mod, "admin call-off")
    assert "acted as the server's owner" in (await pub.slash(mod, "admin log")).text
    assert await pub.wallet(mod) == await pub.wallet(pub.bob) == 500


async def test_a_barred_moderator_cannot_unbar_themself(pub, mod):
    await pub.slash(pub.world.user("Other", Perm.MANAGE_GUILD), "admin bar", player=mod)
    assert "cannot unbar yourself" in (await pub.slash(mod, "admin unbar", player=mod)).text
    assert "barred you" in (await pub.slash(mod, "daily")).text


async def test_removal_from_a_solo_game_is_no_forfeit(pub, mod):
    await pub.game("cant-stop", pub.ann)
    await pub.slash(mod, "admin remove", player=pub.ann)
    logged = (await pub.slash(mod, "admin log")).text
    assert "solo game" in logged and "forfeit" not in logged


async def test_a_bar_and_its_reason_outlast_erasing_without_the_name(pub, mod):
    await pub.slash(mod, "admin bar", player=pub.ann, reason="an old quarrel")
    await pub.slash(mod, "admin unbar", player=pub.ann)
    reason = f"ANN (<@{pub.ann.id}>) was annoying"
    await pub.slash(mod, "admin bar", player=pub.ann, reason=reason)
    await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), "Erase my data")
    logged = (await pub.slash(mod, "admin log")).text
    assert "does not lift a bar. Reason: (erased) ((erased)) was annoying" in logged
    assert logged.count("does not lift") == 1
    assert not any(gone in logged for gone in ("Ann", str(pub.ann.id), "quarrel"))
