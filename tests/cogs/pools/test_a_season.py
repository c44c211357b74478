"""A whole season of cards and a whole tournament, as a pub would run them."""

import re
from collections import Counter
from random import Random

import pytest

from tests import acting, pool_payouts
from tests.cogs.pools.punting import enter, fill_in, let_it_stand, notices, opened, submit

HOUR, DAY = 3_600, 86_400
CLUBS = [f"{town} {kind}" for town in "ABCDE" for kind in ("Rovers", "United", "City", "Town")]
WEEKLY = {"kind": "card", "entry": "7", "closes": "saturday 3pm"}
STAGES = ("opened", "entered", "over the close", "half filled in", "posted", "paid", None)


def pairings(rng):
    clubs = rng.sample(CLUBS, len(CLUBS))
    return list(zip(clubs[::2], clubs[1::2], strict=True))


def pasted(week, fixtures):
    lines = (f"{n}. {home} vs {away}" for n, (home, away) in enumerate(fixtures, 1))
    return "\n".join([f"League - Week {week}", "", *lines])


async def first_card(pub, fixtures):
    form = await pub.world.slash(pub.dee, pub.here, "pool open", kind="card")
    return await submit(pub, form, WEEKLY | {"outcomes": pasted(1, fixtures)})


async def wait_until(pub, time):
    await pub.wait(time - pub.now)


async def balances(pub, people):
    return {user: await pub.wallet(user) for user in people}


async def test_38_weekly_cards_pay_exactly_across_restarts(pub):
    rng, met, pool = Random(38), Counter(), None
    people = [pub.ann, pub.bob, pub.cid, pub.dee, pub.world.user("Eve")]
    owns = dict.fromkeys(people, 500)

    async def reach(stage, down_for=60):
        if stage == restart_when:
            await pub.restart(down_for=down_for)

    for week in range(1, 39):
        friday, fixtures, restart_when = pub.now, pairings(rng), STAGES[week % len(STAGES)]
        if pool:
            pool = await fill_in(pub, pub.dee, pool, "Again", outcomes=pasted(week, fixtures))
        else:
            pool = await first_card(pub, fixtures)
        assert "{} v {}".format(*fixtures[-1]) in pool.text
        assert f"League - Week {week}\n" in pool.text
        await reach("opened")

        entrants = rng.sample(people, 5 if week == 1 else rng.randint(3, 5))
        slips = {user: "".join(rng.choices("1X2?", (6, 3, 4, 1), k=10)) for user in entrants}
        await enter(pub, entrants[0], "X" * 10)  # who then thinks again
        for user, picks in slips.items():
            await enter(pub, user, " ".join(picks).replace("?", "-"))
        await reach("entered")
        await reach("over the close", down_for=28 * HOUR)
        await wait_until(pub, friday + 30 * HOUR)

        results = "-" * 10 if week == 20 else "".join(rng.choices("1X2-", (6, 3, 4, 1), k=10))
        await pub.slash(pub.dee, "pool settle", outcome=" ".join(results[:6]))
        await reach("half filled in", down_for=DAY)
        await pub.slash(pub.dee, "pool settle", outcome=" ".join("?" * 6 + results[6:]))
        await reach("posted")
        await let_it_stand(pub)
        await reach("paid")
        await wait_until(pub, friday + 7 * DAY)

        paid = pool_payouts.of_a_card(slips, results, 7)
        for user in slips if paid else ():
            owns[user] += paid.get(user, 0) - 7
        assert await balances(pub, people) == owns, f"week {week}"
        met["tie"] += len(paid) > 1
        met["odd token"] += len(set(paid.values())) > 1
        met["refund"] += not paid
        met["void"] += "-" in results
        met["unpicked"] += "?" in "".join(slips.values())
    assert all(met.values()) and not pub.world.rejected


@pytest.mark.parametrize("host_plays", [False, True])
async def test_a_week_takes_few_presses_messages_and_pings(pub, host_plays):
    rng, presses = Random(25), Counter()
    fixtures, results = pairings(rng), "1X21X21X21"
    crowd = [pub.world.user(f"Regular {n}") for n in range(25 - host_plays)]
    slips = {user: "".join(rng.choices("1X2", k=10)) for user in crowd}
    slips |= {pub.dee: results} if host_plays else {}

    async def press(user, job, message, label):
        presses[job, user] += 1
        action = await acting.press(pub.world, user, message, label)
        await pub.idle()
        assert action.modal is None, "nothing is typed"
        return action.followups[-1] if action.followups else action.message

    async def mark(user, job, message, label, signs):
        slip = await press(user, job, message, label)
        for (home, away), sign in zip(fixtures, signs, strict=True):
            await press(user, job, slip, {"1": home, "X": "Draw", "2": away}[sign])

    pool = await first_card(pub, fixtures)
    for user, picks in slips.items():
        await mark(user, "playing", pool, "Enter", picks)
    await pub.wait(27 * HOUR - 30)
    await pub.wait(30)
    await mark(pub.dee, "organising", pool, "Settle", results)
    await let_it_stand(pub)

    paid = pool_payouts.of_a_card(slips, results, 7)
    assert await balances(pub, slips) == {user: 493 + paid.get(user, 0) for user in slips}
    public = [message for message in pub.here.history() if not message.ephemeral]
    pings = Counter(mention for message in public for mention in message.pings)
    assert max(presses.values()) <= 13
    assert len(public) <= 5
    assert max(pings.values()) <= 2


@pytest.mark.parametrize("entrants", [48, 13])
async def test_a_sweepstake_of_48_teams_lasts_40_days_and_pays_three_prizes(pub, entrants):
    teams, start = [f"Team {n:02}" for n in range(48)], pub.now
    crowd = [pub.world.user(f"Regular {n}") for n in range(entrants)]
    terms = {"entry": 13, "prizes": "50/30/20", "closes": "1 day", "decided": "40 days"}
    pool = await opened(pub, pub.dee, question="The cup", outcomes=", ".join(teams), **terms)
    for user in crowd:
        await pub.press(user, pool, "Enter")
    await pub.restart(down_for=HOUR)
    await wait_until(pub, start + DAY)

    holders = {}
    for user in crowd:
        (draw,) = [each for each in notices(pub) if user.mention in each.pings]
        (line,) = [each for each in draw.text.splitlines() if user.mention in each]
        drew = re.findall(r"Team \d\d", line)
        assert len(drew) >= 48 // entrants
        holders |= dict.fromkeys(drew, user)
    assert sorted(holders) == teams

    told, podium = notices(pub), [teams[30], teams[7], teams[47]]
    for day in (2, 16, 30, 39):
        await pub.restart(down_for=HOUR)
        await wait_until(pub, start + day * DAY)
        early = await pub.slash(crowd[0], "pool settle", outcome=", ".join(teams[:3]))
        assert "still has time" in early.text and notices(pub) == told
    assert set((await balances(pub, crowd)).values()) == {487}

    await wait_until(pub, start + 40 * DAY)
    (reminder,) = notices(pub)[len(told) :]
    assert reminder.pings == {pub.dee.mention} and "Settle" in acting.labels(reminder)
    await pub.slash(pub.dee, "pool settle", outcome=", ".join(podium))
    await pub.restart(down_for=HOUR)
    await let_it_stand(pub)
    paid = pool_payouts.of_prizes([holders[team] for team in podium], (50, 30, 20), 13 * entrants)
    assert await balances(pub, crowd) == {user: 487 + paid.get(user, 0) for user in crowd}
    assert not pub.world.rejected
