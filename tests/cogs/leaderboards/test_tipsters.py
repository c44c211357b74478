"""What cards bring to the boards and to `/stats`, and which card of a week counts."""

import json
import time
from zoneinfo import ZoneInfo

import pytest

from bot import audit
from bot.me import personal_data
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from bot.visitor import Place, Visitor
from rules.pools import Kind, actions, draw_up
from storage import players
from storage.leaderboards import Span, calendar, lines, ranking
from storage.pools import counting, tipsters
from tests.wire.model import snowflake

HOUR, DAY = 60 * 60, 24 * 60 * 60
FIXTURES = ("Rovers v United", "City v Town", "Albion v Athletic")


class Cards:
    """A moderator with no stake hosts them all. The results are always `1 X 2`, or given."""

    def __init__(self, pub, host):
        self.pub, self.host = pub, host
        self.eve = pub.world.user("Eve")

    def visit(self, user):
        return Visitor(user.id, user.name, Place(self.pub.server, self.pub.here.id), snowflake())

    async def press(self, user, number, action, **details):
        requests = PoolRequests(self.pub.bot.context)
        return await requests.press(self.visit(user), number, lambda me: action(me, **details))

    async def closed(self, entry=0, **slips):
        terms = draw_up(Kind.CARD, now=self.pub.now, outcomes=FIXTURES, entry=entry)
        requests = PoolRequests(self.pub.bot.context)
        number = (await requests.open(self.visit(self.host), terms, moderator=True)).number
        users = {user.name.lower(): user for user in self.pub.world.users.values()}
        for name, picks in slips.items():
            await self.press(users[name], number, actions.Enter, picks=picks)
        await self.press(self.host, number, actions.Close, entropy=0)
        await self.pub.wait(1)
        return number

    async def pay_uncounted(self, number, results="1X2"):
        posted = await self.press(
            self.host, number, actions.FillIn, results=results, moderator=True
        )
        await self.pub.wait()
        self.pub.now = posted.stored.pool.hearing.pays_at
        await self.pools.act(self.pub.server, number, actions.TimeUp())

    async def pay(self, number, results="1X2"):
        await self.pay_uncounted(number, results)
        await self.pub.wait()

    async def small(self):
        return await self.closed(ann="1X2", bob="1X1", cid="211")

    async def big(self):
        return await self.closed(ann="111", bob="222", dee="1X2", eve="XXX")

    @property
    def pools(self):
        return self.pub.bot.context.contests.of(Pools)

    async def board(self, span=Span.EVER, board=counting.TIPSTERS):
        pub = self.pub
        assert await audit.problems(pub.database) == []
        async with pub.database.read() as tx:
            today = await calendar.today(tx, pub.server, ZoneInfo("UTC"), pub.now)
            page = await ranking.page(tx, pub.server, board, span, today.period(span))
        return {line.person.name: line.figure for line in page.lines}

    async def lines_of(self, user):
        async with self.pub.database.read() as tx:
            person = await players.find(tx, self.pub.server, user.id)
            return await lines.of_player(tx, self.pub.server, person.number)

    async def counts(self, number):
        async with self.pub.database.read() as tx:
            return await tipsters.counts(tx, self.pub.server, number)


SMALL = {"Ann": 3, "Bob": 2, "Cid": 0}
BIG = {"Ann": 1, "Bob": 1, "Dee": 3, "Eve": 1}


@pytest.fixture
def cards(pub, mod, monkeypatch):
    monkeypatch.setattr(counting, "ENTRIES_A_BATCH", 2)
    return Cards(pub, mod)


async def test_a_free_card_counts_right_picks_and_a_win_but_no_winnings(pub, cards):
    await cards.pay(await cards.small(), "1-2")
    board = (await pub.slash(pub.ann, "leaderboard", board="tipsters")).text
    assert "Ann · 2" in board
    assert "Bob · **1**" in board
    assert await cards.board(board=counting.NET) == {}
    stats = (await pub.slash(pub.ann, "stats")).text
    assert "Pools **1** · won **1**" in stats
    assert "Cards **1** · right picks **2** of 2 (100%)" in stats
    assert "🐎" not in stats
    export = await personal_data.export(pub.bot.context, cards.visit(pub.ann))
    (entry,) = json.loads(export.content)["pools"]
    assert (entry["you_won"], entry["right_picks"], entry["out_of"]) == (True, 2, 2)


async def test_accounts_that_were_new_at_the_close_make_no_card_count(pub, cards):
    pub.world.user("Sock", days_old=(time.time() - pub.now) / DAY + 6)
    number = await cards.closed(ann="1X2", bob="111", sock="222")
    await pub.wait(2 * DAY)
    await cards.pay(number)
    assert await cards.board() == {}


async def test_a_card_counts_in_the_week_of_its_close_whenever_it_pays(pub, cards):
    fridays = await cards.small()
    await pub.wait(3 * DAY)
    await cards.pay(await cards.big())
    await cards.pay(fridays)
    assert await cards.board(Span.WEEK) == {"Ann": 4, "Bob": 3, "Cid": 0, "Dee": 3, "Eve": 1}


async def test_a_tie_goes_to_the_card_that_closed_first(pub, cards):
    first, second = await cards.small(), await cards.closed(ann="222", bob="222", cid="1X2")
    await cards.pay(second)
    assert await cards.board() == {}
    await cards.pay(first)
    assert await cards.board() == SMALL
    (counted,) = [each.text for each in pub.here.history() if "counts for Tipsters" in each.text]
    assert f"Pool {first}" in counted


async def test_a_bigger_card_takes_back_a_smaller_ones_picks_where_they_were_given(pub, mod, cards):
    await cards.pay(await cards.closed(ann="111", bob="111", cid="1X1"))
    before = await cards.lines_of(pub.cid)
    await pub.wait(14 * DAY)
    await cards.pay(small := await cards.small())
    await pub.wait(HOUR)
    big = await cards.big()
    assert await cards.board(Span.WEEK) == SMALL
    await pub.wait(3 * DAY)  # into February, and another week
    await cards.pay(big)
    assert [await cards.counts(number) for number in (small, big)] == [False, True]
    assert await cards.board(Span.MONTH) == await cards.board(Span.DAY) == BIG
    assert await cards.board() == {"Ann": 2, "Bob": 2, "Cid": 2, "Dee": 3, "Eve": 1}
    assert await cards.lines_of(pub.cid) == before


@pytest.mark.parametrize("end", ["cancelled", "lapsed", "written off", "nobody right"])
async def test_the_best_card_that_paid_counts_once_a_bigger_is_refunded(pub, mod, cards, end):
    small, big = await cards.small(), await cards.big()
    await cards.pay(small)
    assert await cards.board() == {}
    if end == "cancelled":
        await cards.press(mod, big, actions.Cancel, moderator=True)
    elif end == "written off":
        await PoolRequests(pub.bot.context).write_off(cards.visit(mod), big, pub.here.id)
    elif end == "nobody right":
        await cards.pay(big, "---")
    for _ in range(2):
        await pub.wait(14 * DAY if end == "lapsed" else DAY)
    assert await cards.board() == SMALL


async def test_losers_who_erase_themselves_change_nothing_for_the_others(pub, cards):
    await cards.pay(await cards.small())
    big = await cards.big()
    for loser in (pub.bob, cards.eve):
        await personal_data.erase(pub.bot.context, cards.visit(loser))
    await cards.pay(big)
    assert await cards.board() == {"Ann": 1, "Dee": 3}


async def test_the_books_balance_after_every_batch_and_a_restart_finishes_them(pub, cards):
    await cards.pay(await cards.small())
    big = await cards.closed(10, ann="111", bob="222", dee="1X2", eve="XXX")
    await cards.pay_uncounted(big)
    for _ in range(5):
        async with pub.database.write(pub.server) as tx:
            assert await counting.count_some(tx, pub.server, big, pub.now)
        assert await cards.board() != BIG
    await pub.restart()
    await pub.wait()
    assert await cards.board() == BIG
    assert await cards.board(board=counting.NET) == {"Dee": 30, "Ann": -10, "Bob": -10, "Eve": -10}


async def test_a_season_of_cards_alone_ends_with_a_title_that_counts_the_last(pub, mod, cards):
    await cards.pay_uncounted(await cards.small())
    question = await pub.slash(mod, "admin season")
    await pub.press(mod, question, question.buttons[0].label)
    (over,) = [each.text for each in pub.here.history() if "Season 1 is over" in each.text]
    assert "Tipsters\n🥇 Ann · **3**" in over
    assert "0 games" not in over


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE pool_entries SET right_picks = 1", "what each entry returned"),
        ("UPDATE pool_entries SET won = 0", "what each entry returned"),
        ("UPDATE cards SET counts = 0", "does not count for Tipsters"),
        ("DELETE FROM cards", "what it brought to the leaderboards"),
    ],
)
async def test_the_audit_finds_damage(pub, damage, finding):
    cards = Cards(pub, pub.world.user("Mo"))
    await cards.pay(await cards.small())
    async with pub.database.write(pub.server) as tx:
        await tx.run(damage)
    (problem,) = await audit.problems(pub.database)
    assert finding in problem
