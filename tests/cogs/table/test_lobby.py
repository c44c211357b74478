"""Opening a table, sitting down, and every way of being refused."""

import asyncio
import hashlib

import pytest

from bot import limits
from rules.games import GAMES
from tests.acting import choose, is_over, labels, press
from tests.wire import Perm


def refused(answer, *words):
    return answer.ephemeral and all(word in answer.text for word in words)


async def test_the_lobby_states_its_rules_and_seals_its_dice(pub):
    table = await pub.lobby("shut-the-box", pub.ann, ante=10, closing="dice", rounds=3, tiles=12)
    for words in ("12 tiles", "both tiles that the dice show", "3 rounds", "ante 10", "Ann (host)"):
        assert words in table.text
    assert labels(table) == [
        "Join",
        "Leave",
        "Start",
        "Add computer",
        "How to play",
        "Options",
        "Bet",
    ]
    seal = hashlib.sha256((1).to_bytes(32, "big")).hexdigest()
    assert seal[:12] in table.text and seal not in table.text and "one die" not in table.text
    options = await pub.press(pub.bob, table, "Options")
    assert refused(options, seal, "one die", "12 tiles", "2 minutes for each decision")
    assert not (options.buttons or options.selects)


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_lobby_is_a_picture_and_at_most_nine_lines(pub, game):
    table = await pub.lobby(game, pub.ann, ante=10, timer=30, pace="quick", hints="on")
    assert len(table.text.splitlines()) <= 9 and table.files and not table.selects
    assert "win" in table.text.splitlines()[1]


async def test_no_picture_for_a_host_who_wants_text(pub):
    await pub.prefer(pub.ann, text_board=True)
    assert not (await pub.lobby("cant-stop", pub.ann)).files


async def test_options_explain_each_variant(pub):
    table = await pub.lobby("shut-the-box", pub.ann, variant="thai")
    options = await pub.press(pub.ann, table, "Options")
    assert "Each roll shuts a single tile" in options.text
    offered = [o for menu in options.selects for o in menu["options"] if "variant=" in o["value"]]
    assert len(offered) == 4 and sum(bool(o.get("description")) for o in offered) == 3


@pytest.mark.parametrize(
    ("game", "guests", "options", "missing"),
    [
        ("cant-stop", 1, {"ante": 10}, {"Add computer"}),
        ("cant-stop", 3, {}, {"Join", "Add computer"}),
        ("high-rollers", 0, {}, {"Start"}),
        ("shut-the-box", 0, {"for_the_box": True}, {"Start", "Add computer"}),
        ("shut-the-box", 0, {"ante": 10, "variant": "fecha-a-caixa"}, {"Add computer"}),
    ],
)
async def test_no_button_is_offered_that_cannot_work(pub, game, guests, options, missing):
    table = await pub.lobby(game, pub.ann, *(pub.bob, pub.cid, pub.dee)[:guests], **options)
    assert {"Join", "Leave", "Start", "Add computer"} - set(labels(table)) == missing


async def test_no_choice_is_offered_that_cannot_work(pub):
    table = await pub.lobby("shut-the-box", pub.ann)
    await pub.press(pub.ann, table, "Add computer")
    options = await pub.press(pub.ann, table, "Options")
    assert not [o for menu in options.selects for o in menu["options"] if "ante" in o["value"]]


async def test_the_host_removes_a_player(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, ante=10)
    await pub.option(pub.ann, table, "Bob")
    assert "Bob" not in table.text and await pub.wallet(pub.bob) == 500
    assert refused(await pub.press(pub.bob, table, "Join"), "removed you")


async def test_a_guest_starts_when_the_host_has_gone_quiet(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob)
    await pub.wait(120)
    assert refused(await pub.press(pub.cid, table, "Start"), "Only the host")
    await pub.press(pub.bob, table, "Start")
    assert "Roll" in labels(table)


async def test_a_rematch_has_the_same_seats(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob)
    await pub.press(pub.ann, table, "Add computer")
    await pub.option(pub.ann, table, "Novice")
    await pub.option(pub.ann, table, "Purple")
    await pub.press(pub.ann, table, "Start")
    for user in pub.ann, pub.bob:
        await pub.slash(user, "table leave")
    again = await pub.press(pub.bob, table, "Rematch")
    await pub.press(pub.ann, table, "Rematch")
    for seat in "🔵 `A` Bob (host)", "🤖 Novice", "🟣 `C` Ann":
        assert seat in again.text


async def test_the_controls_that_1_0_put_on_the_lobby_itself_still_work(pub):
    table = await pub.lobby("shut-the-box", pub.ann)
    for pressed, shown in ("computer:1:-1:novice", "Novice"), ("dismiss:1:-1", "1 of 8"):
        await pub.world.press(pub.ann, table, f"pd:{pressed}")
        assert shown in table.text
    choices = [{"label": "Ante 25", "value": "ante=25"}]
    table.components = [{"type": 3, "id": 1, "custom_id": "pd:change:1:0", "options": choices}]
    await pub.world.select(pub.ann, table, "ante=25")
    assert "ante 25" in table.text
    await pub.world.press(pub.ann, table, "pd:cancel:1")
    assert "closed" in table.text


async def test_commands_take_their_options_from_the_rules(pub):
    (play,) = [command for command in pub.world.commands[None] if command["name"] == "play"]
    commands = {command["name"]: command for command in play["options"]}
    assert commands.keys() == {*GAMES, "daily"}
    for command in map(commands.get, GAMES):
        declared = {option.name for option in GAMES[command["name"]].options}
        assert declared | {"ante", "timer", "pace"} <= {o["name"] for o in command["options"]}
        assert not any(option["required"] for option in command["options"])


async def test_no_intent_is_privileged(pub):
    intents = pub.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


@pytest.mark.parametrize("way", ["Cancel", "Leave"])
async def test_closing_a_lobby_gives_every_token_back(pub, way):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, ante=40)
    await (pub.option if way == "Cancel" else pub.press)(pub.ann, table, way)
    if way == "Leave":
        assert "Bob (host)" in table.text
        await pub.slash(pub.bob, "table leave")
    assert "closed" in table.text and "given back" in table.text
    assert await pub.wallet(pub.ann) == await pub.wallet(pub.bob) == 500
    assert not (await pub.lobby("cant-stop", pub.cid)).ephemeral


@pytest.mark.parametrize("pressed", ["start:1", "cancel:1", "computer:1:-1:regular"])
async def test_only_the_host_runs_the_lobby(pub, pressed):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob)
    before = table.text
    assert refused(
        (await pub.world.press(pub.bob, table, f"pd:{pressed}")).message, "Only the host"
    )
    assert table.text == before


async def test_five_race_for_one_seat(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, pub.cid, ante=10)
    racers = [pub.world.user(f"Racer{n}") for n in range(5)]
    answers = await asyncio.gather(*(press(pub.world, user, table, "Join") for user in racers))
    await pub.idle()
    assert sum(refused(answer.message, "full") for answer in answers) == 4
    assert [w for w in [await pub.wallet(user) for user in racers] if w is not None] == [490]
    assert "4 of 4" in table.text


async def test_joins_that_arrive_together_all_count(pub):
    table = await pub.lobby("shut-the-box", pub.ann, ante=1)
    guests = [pub.world.user(f"Guest{n}") for n in range(7)]
    await asyncio.gather(*(press(pub.world, user, table, "Join") for user in guests))
    await pub.idle()
    assert "8 of 8" in table.text and "Pot **8**" in table.text


async def test_too_few_tokens(pub):
    assert refused(await pub.lobby("cant-stop", pub.ann, ante=501), "Too few tokens", "501", "500")
    table = await pub.lobby("cant-stop", pub.ann, ante=300)
    await pub.lobby("cant-stop", pub.bob, channel=pub.world.channel("snug"), ante=300)
    assert refused(await pub.press(pub.bob, table, "Join"), "Too few tokens", "200")
    assert "1 of 4" in table.text and await pub.wallet(pub.bob) == 200


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 3, "limit": 45}, "`limit`"),
        ({"variant": "full-house", "tiles": 9}, "`tiles`"),
        ({"for_the_box": True, "ties": "share"}, "cannot be shared"),
    ],
)
async def test_options_that_conflict(pub, options, cause):
    assert refused(await pub.lobby("shut-the-box", pub.ann, **options), cause)
    assert not pub.here.history()


async def test_a_busy_channel_links_to_its_table_and_offers_a_thread(pub):
    table = await pub.lobby("cant-stop", pub.ann)
    offer = await pub.lobby("shut-the-box", pub.bob, ante=25, scoring="count", limit=10, timer=30)
    assert refused(offer, "busy", f"/{pub.server}/{pub.here.id}/{table.id}")
    assert await pub.wallet(pub.bob) is None

    await asyncio.gather(*(press(pub.world, pub.bob, offer, "Open in a thread") for _ in "12"))
    await pub.idle()
    (thread,) = [channel for channel in pub.here.guild.channels if channel.parent]
    assert f"<#{thread.id}>" in offer.text
    for words in ("ante 25", "one for each open tile", "Reach 10", "30 seconds", "Bob (host)"):
        assert words in pub.table(thread).text
    await pub.press(pub.cid, pub.table(thread), "Join")
    await pub.press(pub.bob, pub.table(thread), "Start")
    assert is_over(await pub.finish(pub.bob, pub.cid, channel=thread))


async def test_no_thread_is_offered_where_none_can_be_made(pub):
    await pub.lobby("cant-stop", pub.ann)
    pub.here.bot_permissions &= ~Perm.CREATE_PUBLIC_THREADS
    answer = await pub.lobby("cant-stop", pub.bob)
    assert refused(answer, "busy") and not answer.buttons


async def test_the_host_alone_changes_the_terms_by_menu(pub):
    table = await pub.lobby("shut-the-box", pub.ann, limit=45)
    for label in ("Ante 25", "3 rounds", "Thai", "Quick pace", "Timer: 1 day"):
        await pub.option(pub.ann, table, label)
    for words in ("ante 25", "3 rounds", "Thai", "Quick pace", "1 day for each decision"):
        assert words in table.text
    assert "Reach 45" not in table.text and await pub.wallet(pub.ann) == 475
    assert not (await pub.press(pub.bob, table, "Options")).selects
    options = await pub.press(pub.ann, table, "Options")
    await pub.press(pub.bob, table, "Join")
    assert refused((await choose(pub.world, pub.ann, options, "Ante 50")).message, "no longer")
    (menu,) = (await pub.press(pub.ann, table, "Options")).selects
    assert menu["placeholder"] == "Remove a player"


async def test_nobody_pays_an_ante_that_they_did_not_see(pub):
    table = await pub.lobby("shut-the-box", pub.ann)
    free_seat = table.buttons[0].custom_id
    await pub.option(pub.ann, table, "Ante 250")
    answer = (await pub.world.press(pub.bob, table, free_seat)).message
    assert refused(answer, "ante is now 250") and await pub.wallet(pub.bob) is None


async def test_players_pick_colours(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob)
    options = await pub.press(pub.ann, table, "Options")
    await pub.option(pub.bob, table, "Purple")
    assert "🟣 `B` Bob" in table.text
    assert refused((await choose(pub.world, pub.ann, options, "Purple")).message, "purple")


async def test_a_late_leave_does_not_forfeit(pub):
    table = await pub.lobby("cant-stop", pub.ann, pub.bob, ante=10)
    leave = table.buttons[1].custom_id
    await pub.press(pub.ann, table, "Start")
    assert refused((await pub.world.press(pub.bob, table, leave)).message, "/table leave")
    assert "forfeited" not in table.text


async def test_limits_on_open_tables(pub, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_PLAYER", 2)
    monkeypatch.setattr(limits, "TABLES_A_SERVER", 3)
    rooms = [pub.world.channel(f"room{n}") for n in range(4)]
    for room in rooms[:2]:
        await pub.lobby("cant-stop", pub.ann, channel=room)
    assert refused(await pub.lobby("cant-stop", pub.ann, channel=rooms[2]), "at 2 tables")
    table = await pub.lobby("cant-stop", pub.bob, channel=rooms[2])
    assert refused(await pub.press(pub.ann, table, "Join"), "at 2 tables")
    assert refused(await pub.lobby("cant-stop", pub.cid, channel=rooms[3]), "3 open tables")


async def test_limit_on_opening_tables(pub):
    for _ in range(limits.OPENINGS_A_MINUTE):
        table = await pub.press(pub.ann, await pub.lobby("cant-stop", pub.ann), "Leave")
    assert refused(await pub.press(pub.ann, table, "Rematch"), "Try again")
    assert refused(await pub.lobby("cant-stop", pub.ann), "Try again in 60 seconds")
    await pub.wait(60)
    assert not (await pub.lobby("cant-stop", pub.ann)).ephemeral
