import json

import pytest

from rules.cups import Phase
from storage import followers
from storage.leaderboards.changes import CupWon
from storage.servers import ServerSettings
from tests import acting
from tests.cogs.cups.knockout import GAME, without_threads
from tests.wire import Perm

START = ServerSettings.starting_tokens


async def test_a_cup_runs_itself_in_threads_and_is_kept(pub, knockout, monkeypatch):
    heard = []

    async def follow(tx, change):
        heard.extend([change] if isinstance(change, CupWon) else [])

    monkeypatch.setattr(followers, "FOLLOWERS", [*followers.FOLLOWERS, follow])
    await knockout.start(4, ante=25, prizes="70/30")
    tables = await knockout.tables()
    await pub.wait(5)
    assert len({channel.id for channel, *_ in tables}) == 2
    for thread, one, other in tables:
        assert thread.parent is pub.here
        assert thread.history()[0].text.startswith("**Cup 1 · Semi-final**")
        assert {one.mention, other.mention} <= set(
            thread.history()[0].text.replace(",", "").split()
        )
        assert len(thread.history()[0].pings) == 2
        assert f"/{thread.id})" in knockout.message.text
    assert knockout.message.files
    assert "in cup 1" in (await pub.slash(pub.ann, "balance")).text

    cup = await knockout.finish()
    winner = (await knockout.stored()).people[cup.champion]
    assert await knockout.wallets() == [START - 25, START - 25, START + 5, START + 45]
    assert "wins the cup" in knockout.message.text
    assert [(won.player, won.cup) for won in heard] == [(cup.champion, cup)]
    user = next(user for user in knockout.players if user.id == winner.user_id)
    assert "1 entered · 1 won · 1 final" in (await pub.slash(user, "stats")).text
    board = await pub.slash(pub.ann, "leaderboard", board="cups")
    assert user.name in board.text.partition("🥇")[2].splitlines()[0]
    past = await pub.press(pub.ann, await pub.press(pub.ann, board, "Hall of fame"), "Cup winners")
    assert user.name in past.text and "Cup 1 · Shut the Box · 4 players" in past.text
    own = await pub.press(user, await pub.slash(user, "history", player=user), "Past cups")
    assert own.text == past.text
    await pub.world.select(pub.ann, past, "1")
    await pub.idle()
    assert "**Final**" in pub.here.history(pub.ann)[-1].text


async def test_pools_on_a_cup_are_settled_by_its_result(pub, knockout):
    await knockout.open(3)
    await pub.slash(pub.dee, "pool open", on="cup 1", kind="sweepstake", entry=10)
    punters = [pub.world.user(name) for name in ("Eve", "Fay", "Gus")]
    for punter in punters:
        await pub.slash(punter, "pool enter")
    await pub.press(pub.ann, knockout.message, "Start")
    await pub.wait()
    assert [await pub.wallet(punter) for punter in punters] == [START - 10] * 3
    await knockout.finish()
    assert sorted([await pub.wallet(each) - START for each in punters]) == [-10, -10, 20]


async def test_a_pool_is_refunded_with_its_cup(pub, knockout):
    await knockout.open(3)
    await pub.slash(pub.dee, "pool open", on="cup 1")
    await pub.slash(pub.dee, "pool enter", outcome="Bob", amount=10)
    assert await pub.wallet(pub.dee) == START - 10
    await pub.slash(pub.ann, "cup cancel")
    assert await pub.wallet(pub.dee) == START


async def test_without_threads_matches_take_turns_and_nobody_waits_in_the_queue(pub, knockout):
    await without_threads(pub)
    await knockout.start(4, timer=3_600)
    ((channel, *first),) = await knockout.tables()
    assert channel is pub.here
    await knockout.sit(channel, *first)
    await pub.wait(1_500)
    assert "queuing" in knockout.message.text
    queuing = next(user for user in knockout.players if user not in first)
    assert "No clock is running" in (await pub.press(queuing, knockout.message, "My match")).text
    await knockout.resign(channel, *first)
    await pub.wait(599)
    ((_, *second),) = await knockout.tables()
    assert queuing in second
    assert (await knockout.finish()).counts


async def test_a_match_of_three_starts_its_own_games_and_scores_once(pub, knockout):
    await knockout.start(3, best_of=3)
    ((thread, *pair),) = await knockout.tables()
    await knockout.play(thread, *pair)
    assert await knockout.tables() == [(thread, *pair)]
    assert "Join" not in acting.labels(acting.table_in(thread))
    assert any("The score is" in message.text for message in thread.history())
    await knockout.finish()
    async with pub.database.read() as tx:
        assert await tx.value("SELECT COUNT(*) FROM results WHERE league > 0") == 0
        scored = await tx.rows("SELECT key FROM credits WHERE board = 'league//' ORDER BY key")
    assert [key for (key,) in scored] == ["cup:1:1", "cup:1:2"]


async def test_each_player_sees_whom_they_play_and_when(pub, knockout):
    await knockout.start(3)
    ((thread, one, other),) = await knockout.tables()
    (top,) = (user for user in knockout.players if user not in (one, other))
    mine = (await pub.press(one, knockout.message, "My match")).text
    assert other.name in mine and f"<t:{round(pub.now + 600)}:R>" in mine and str(thread.id) in mine
    theirs = (await pub.press(top, knockout.message, "My match")).text
    assert "winner of" in theirs and one.name in theirs and other.name in theirs
    assert "waiting for your opponent" in (await pub.slash(top, "games")).text
    await pub.prefer(top, text_board=True)
    bracket = await pub.press(top, knockout.message, "Whole bracket")
    assert "has a bye" in bracket.text and not bracket.files


async def test_a_cup_starts_at_its_time_and_an_outage_leaves_time_to_join(pub, knockout):
    await knockout.open(3, starts="1 hour", wait="2 days")
    assert "Start" not in acting.labels(knockout.message)
    await pub.wait(3_500)
    await pub.restart(down_for=600)
    await pub.wait(1)
    assert (await knockout.cup()).phase is Phase.ENTRIES
    await pub.wait(100)
    assert len(await knockout.tables()) == 1
    await pub.wait(86_400)
    assert len(await knockout.tables()) == 1


async def test_the_best_rated_is_the_top_seed(pub, knockout):
    await pub.game("shut-the-box", pub.cid, pub.bob, pace="quick")
    await pub.finish(pub.cid, pub.bob)
    await knockout.start(3)
    stored = await knockout.stored()
    async with pub.database.read() as tx:
        rated = [n for (n,) in await tx.rows("SELECT player FROM ratings ORDER BY mu DESC")]
    assert list(stored.cup.seeds[::2]) == rated


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"wait": "10"}, "`10m` or `10h`"),
        ({"wait": "soon"}, "not a length of time"),
        ({"wait": "3 days"}, "`wait` must be from"),
        ({"starts": "15 days"}, "must start between"),
        ({"ante": 51}, "largest ante"),
    ],
)
async def test_bad_terms_are_refused(pub, options, words):
    await pub.configure(largest_ante=50)
    assert words in (await pub.slash(pub.ann, GAME, **options)).text
    assert not pub.here.history()


async def test_entries_and_cancelling(pub, knockout):
    await knockout.open(3, ante=10)
    assert "already joined" in (await pub.press(pub.bob, knockout.message, "Join")).text
    assert "Only the host" in (await pub.press(pub.bob, knockout.message, "Start")).text
    await pub.press(pub.bob, knockout.message, "Leave")
    assert await pub.wallet(pub.bob) == START
    assert "Start" not in acting.labels(knockout.message)
    old = knockout.message
    await pub.slash(pub.bob, "cup show")
    assert old.deleted
    assert "Only the host" in (await pub.slash(pub.cid, "cup cancel")).text
    await pub.slash(pub.ann, "cup cancel")
    assert "called off" in knockout.message.text
    assert await knockout.wallets() == [START] * 3


async def test_sixty_four_long_names_fit_every_screen(pub, knockout):
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    await knockout.open(4)
    for number in range(60):
        knockout.players.append(pub.world.user(f"{number:02}{'_*' * 15}"))
        await pub.press(knockout.players[-1], knockout.message, "Join")
    assert "Join" not in acting.labels(knockout.message)
    await pub.press(pub.ann, knockout.message, "Start")
    await pub.wait()
    await pub.wait(5)
    assert len(await knockout.tables()) == 32
    bracket = await pub.press(pub.ann, knockout.message, "Whole bracket")
    for page in "01234":
        await pub.world.select(pub.ann, bracket, page)
        await pub.idle()
        assert bracket.text.count("[Watch]") == (8 if page < "4" else 0)


async def test_the_command_leaves_room_for_translations(pub):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    command = json.loads(json.dumps(pub.bot.tree.get_command("cup").to_dict(pub.bot.tree)))
    assert size(command) < 6_000
