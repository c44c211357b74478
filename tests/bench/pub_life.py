"""The scenario of `six_weeks`: what 25 members do each day, from a Monday, with default settings.

Eighteen regulars choose as the novice, regular or expert computer would, six of each. Each comes on
30% to 90% of days, which is drawn without regard to skill. Whoever comes claims `/daily`, plays the
daily box seven times in ten, and sits at about two tables of Shut the Box, for two to four people
and an ante of up to 50. On one day in five, one of them gives another 50. Friday has a pub night
of three rounds, and Saturday a card of six fixtures, for all who have come.

Two people only claim, and two only claim, bet and enter the card. That is little trouble, so they
do it nine days in ten. A pair come together seven days in ten, claim, and play each other twice.

The cheat has middling skill, and claims and plays the box every day. He has three spare accounts
that he replaces before they are 7 days old. Each day they give him a walkover, a duel for all that
they have, and a game of four. Old spares also claim, finish the box and give him everything. Each
loses a duel a day, and on Thursdays they lose one game together. An old and a new spare follow him
to his first table with the regulars each day, where they throw the dice and resign.

In the last week he hints or drops solo games and, unless he comes daily, leaves half his games
against regulars. At the very end he has an old spare erased, and beats it again.
"""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.daily import playing
from bot.me import personal_data
from bot.pools.kind import Pools
from bot.pools.requests import PoolRequests
from bot.visitor import Place, Visitor
from bot.wallets import requests
from rules import daily, pools
from rules.games.coach import Level, coach_of
from rules.games.game import no_dice
from rules.pools import actions as pool_actions
from rules.pools.card import PICKS
from rules.refusal import Refusal
from rules.table import actions, play
from rules.tokens import wallet
from storage import ledger, players
from storage.due import outbox
from storage.leaderboards import profile
from storage.pools.counting import CountPool
from tests.pub import NOON
from tests.storage.leaderboards.regulars import BOX, HOUR, Regulars

DAY = 24 * HOUR
MONDAY = NOON + 3 * DAY
THURSDAY, FRIDAY, SATURDAY = 3, 4, 5

CHEAT, PAIR, CLAIMERS, PUNTERS, REGULARS = 1, (2, 3), (4, 5), (6, 7), range(8, 26)
SKILL = dict(zip(REGULARS, [*Level] * 6, strict=True))
SIZES, ANTES, BETS = (2, 2, 3, 4), (0, 10, 25, 50), (10, 25, 50)


class Cheat(NamedTuple):
    old_spares: int
    comes_every: int = 3
    """How many days apart he sits with the regulars."""


def chosen(presses, position, seat, level, chance):
    """The press that makes the moves of a computer of that level."""
    coach = coach_of(daily.TERMS.game)
    move = coach.choose(position, seat, level, chance)
    if (move,) in presses:
        return (move,)
    return move, coach.choose(position.play(seat, move, no_dice), seat, level, chance)


class PubLife(Regulars):
    def __init__(self, database, workers, seed, cheat):
        super().__init__(database, now=MONDAY)
        self.workers, self.seed, self.cheat, self.random = workers, seed, cheat, Random(seed)
        habits = Random(f"habits {seed}")
        self.habits = {player: habits.uniform(0.3, 0.9) for player in REGULARS}
        self.habits |= dict.fromkeys(CLAIMERS + PUNTERS, 0.9) | {PAIR[0]: 0.7}
        self.old_spares = range(REGULARS.stop, REGULARS.stop + cheat.old_spares)
        self.new_spares = []
        """All that he has made. The last three are in use."""
        self.attended, self.claims, self.refused = Counter(), Counter(), Counter()
        self.pairs_wins = Counter()
        """As their tables showed them."""
        self.solo_games = self.solo_turns = 0
        """Those that the cheat rolled in, and the turns that they added to his average."""
        self.context.can_reach = self._reachable

    async def live(self, days):
        for day in range(days):
            self.now = MONDAY + day * DAY
            await self._day(day, last_week=day >= days - 7)
        for spare in self.old_spares[:1]:
            visitor = await self._visit(spare)
            await personal_data.erase(self.context, visitor)
            back = await self.write(players.enrol, visitor.user_id, "Back again", self.now)
            self.new_spares.append(back.number)
            await self.beat(CHEAT, back.number)

    async def wallet(self, player):
        return await self.read(ledger.balance, wallet(player))

    async def _day(self, day, last_week):
        # The day's own chance, so that the same people come whatever the cheat does.
        diary = Random(f"day {day} {self.seed}")
        here = [player for player, habit in self.habits.items() if diary.random() < habit]
        here += [PAIR[1]] * (PAIR[0] in here) + [CHEAT]
        regulars = [player for player in here if player in REGULARS]
        punters = [player for player in here if player in PUNTERS]
        self.attended.update(here)
        for player in here:
            await self._claim(player)
            if player == CHEAT or (player in regulars and diary.random() < 0.7):
                await self._daily_box(player)
        if regulars[1:] and diary.random() < 0.2:
            await self._give(*diary.sample(regulars, 2), 50)
        for _ in range(2 * (PAIR[0] in here)):
            self.pairs_wins.update((await self._play(await self.start(BOX, *PAIR))).table.winners)
        await self._farm(day)

        crowd = regulars + [CHEAT] * (day % self.cheat.comes_every == 0)
        followers = [*self.old_spares[:1], self.new_spares[-1]]
        for _ in range(round(len(crowd) * 2 * len(SIZES) / sum(SIZES)) if crowd[1:] else 0):
            seated = diary.sample(crowd, min(diary.choice(SIZES), len(crowd)))
            spares, followers = (followers, []) if CHEAT in seated else ([], followers)
            leaves = last_week and self.cheat.comes_every > 1 and diary.random() < 0.5
            await self._table(diary, seated, spares, punters, leaves)
        if day % 7 == FRIDAY and crowd[1:]:
            ante = min([25, *[await self.wallet(player) for player in crowd]])
            terms = {"rounds": 3, "ante": ante, "prizes": "50/30/20"}
            await self._play(await self.start(BOX, *crowd, night=True, **terms))
        if day % 7 == SATURDAY:
            await self._card(diary, crowd + punters)
        if last_week:
            await self._solo_game()

    async def _table(self, diary, seated, spares, punters, cheat_leaves):
        for spare in spares:
            if await self.wallet(spare) < max(ANTES):
                await self._give(CHEAT, spare, max(ANTES))
        ante = min([diary.choice(ANTES), *[await self.wallet(each) for each in seated + spares]])
        bets = [(p, diary.choice(seated), diary.choice(BETS)) for p in punters]
        bets = [bet for bet in bets if diary.random() < 0.5 and bet[2] <= await self.wallet(bet[0])]
        sitting = await self.start(BOX, *seated, *spares, ante=ante, bets=bets)
        await self._play(sitting, resigning=spares + [CHEAT] * cheat_leaves)

    async def _play(self, sitting, resigning=()):
        async with self.database.write(self.server) as tx:
            while (table := sitting.table).is_running:
                index = min(table.game_on.due)
                seat = table.seats[index]
                if seat.player in resigning and table.game_on.thrown[index]:
                    action = actions.Leave(seat.player, may_forfeit=True)
                else:
                    press = self._press(
                        seat.player, play.presses(table, index), table.game_on, index
                    )
                    action = actions.Play(seat.player, index, seat.presses, press)
                sitting = await self.landlord.carry_out(tx, sitting, action)
        return sitting

    def _press(self, player, presses, match, seat):
        return chosen(presses, match.position, seat, SKILL.get(player, Level.REGULAR), self.random)

    async def _farm(self, day):
        if day % 6 == 0:
            self.new_spares += [await self.newcomer(days_old=0) for _ in range(3)]
        new = self.new_spares[-3:]
        spare = new[day % 3]
        await self._claim(spare)
        await self.walkover(CHEAT, spare)
        await self._thrown([spare], ante=min(await self.wallet(spare), await self.wallet(CHEAT)))
        await self._thrown(new)
        for spare in self.old_spares:
            await self._claim(spare)
            await self._daily_box(spare)
            await self._give(spare, CHEAT, min(500, await self.wallet(spare)))
            await self._thrown([spare])
        if day % 7 == THURSDAY and self.old_spares:
            await self._thrown([*self.old_spares, new[0]])

    async def _thrown(self, spares, **options):
        await self._play(await self.start(BOX, CHEAT, *spares, **options), resigning=spares)

    async def _solo_game(self):
        """After the first choice, he drops it, takes a hint or plays on."""
        before = await self._turns_counted()
        sitting = await self.play_on(await self.start(BOX, CHEAT), 3)
        trick = self.random.choice(["leave", "hint", "none"]) if sitting.table.is_running else None
        if trick == "leave":
            sitting = await self.forfeit(sitting, CHEAT)
        elif trick == "hint":
            sitting = await self.act(sitting, actions.TakeHint(CHEAT))
        await self.play_on(sitting)
        self.solo_games += 1
        self.solo_turns += await self._turns_counted() - before

    async def _turns_counted(self):
        return sum(each.standing.turns for each in (await self.read(profile.load, CHEAT)).averages)

    async def _claim(self, player):
        self.claims[player] += 1
        try:
            await requests.claim_daily(self.context, await self._visit(player))
        except Refusal:
            self.refused[player] += 1

    async def _give(self, giver, receiver, amount):
        to = await self._visit(receiver)
        with suppress(Refusal):  # an empty wallet, or the day's cap
            await requests.give(self.context, await self._visit(giver), to.user_id, to.name, amount)

    async def _daily_box(self, player):
        visitor = await self._visit(player)
        own = await playing.start(self.context, visitor)
        while (attempt := own.attempt).total is None:
            press = self._press(player, own.presses, own.played.run.match, daily.SEAT)
            own = await playing.move(
                self.context, self.workers, visitor, attempt.number, len(attempt.log), press
            )

    async def _card(self, diary, entrants):
        asking, kind = PoolRequests(self.context), self.context.contests.of(Pools)
        fixtures = [f"Town {n} v City {n}" for n in range(6)]
        terms = pools.draw_up(pools.Kind.CARD, now=self.now, outcomes=fixtures, entry=20)
        number = (await asking.open(await self._visit(REGULARS[0]), terms, moderator=False)).number

        async def press(player, action, **details):
            visitor = await self._visit(player)
            return await asking.press(visitor, number, lambda me: action(me, **details))

        def slip():
            return "".join(diary.choices(PICKS, k=len(fixtures)))

        for player in entrants:
            if await self.wallet(player) >= terms.entry:
                await press(player, pool_actions.Enter, picks=slip())
        await press(REGULARS[0], pool_actions.Close, entropy=0)
        posted = await press(REGULARS[0], pool_actions.FillIn, results=slip())
        evening, self.now = self.now, posted.stored.pool.hearing.pays_at
        await kind.act(self.server, number, pool_actions.TimeUp())
        async with self.database.read() as tx:
            (owed,) = await outbox.untried(tx, self.server, CountPool)
            waiting = await outbox.load(tx, self.server, owed)
        await kind.count(waiting.read_as(CountPool), waiting)
        async with self.database.write(self.server) as tx:
            await outbox.remove(tx, waiting)
        self.now = evening

    async def _visit(self, player):
        person = (await self.read(players.numbered, [player]))[player]
        place = Place(self.server, self.channel)
        return Visitor(person.user_id, person.name, place, next(self._interactions))

    async def _reachable(self, place):
        return True
