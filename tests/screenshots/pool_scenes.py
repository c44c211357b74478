"""Pools, at each stage."""

from tests.screenshots.scenes import scene
from tests.screenshots.stage import Shown

MATCH = {"question": "Who wins Saturday's derby?", "outcomes": "Rovers, A draw, United"}
FIXTURES = (
    "Rovers v United, City v Town, Athletic v Albion, Harbour Wanderers v Mill Lane Rangers, "
    "County v Borough, Argyle v Thistle, Victoria v Orient, Dynamo v Sporting, "
    "Old Boys v Celtic Park, Vale v Forest Green"
)
NATIONS = (
    "Algeria, Argentina, Australia, Austria, Belgium, Brazil, Cameroon, Canada, Chile, Colombia, "
    "Costa Rica, Croatia, Denmark, Ecuador, Egypt, England, France, Germany, Ghana, Iran, Italy, "
    "Ivory Coast, Japan, Jordan, Mexico, Morocco, Netherlands, New Zealand, Nigeria, Norway, "
    "Panama, Paraguay, Poland, Portugal, Qatar, Saudi Arabia, Scotland, Senegal, South Africa, "
    "South Korea, Spain, Sweden, Switzerland, Tunisia, Turkey, United States, Uruguay, Wales"
)
GUESTS = ("Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max", "Nat", "Oz", "Pam")


async def as_it_stands(stage):
    await stage.wait(5)
    pools = (Shown(m, stage.ann) for m in stage.channel.history() if not m.flags.ephemeral)
    return [shown for shown in pools if "hosted by" in shown.text][-1]


@scene
async def pool_pick(stage):
    await stage.slash(stage.ann, "pool open", closes="2 hours", **MATCH)
    bets = ("Rovers", 120), ("Rovers", 30), ("United", 75), ("A draw", 20)
    for user, (outcome, amount) in zip(stage.simulation.members, bets, strict=True):
        await stage.slash(user, "pool enter", outcome=outcome, amount=amount)
    return await as_it_stands(stage)


@scene
async def pool_posted(stage):
    await pool_pick(stage)
    await stage.slash(stage.ann, "pool close")
    await stage.slash(stage.ann, "pool settle", outcome="Rovers")
    return await as_it_stands(stage)


@scene
async def pool_disputed(stage):
    await stage.press(stage.cid, await pool_posted(stage), "Dispute")
    return await as_it_stands(stage)


@scene
async def pool_paid(stage):
    pool = await pool_posted(stage)
    for user in (stage.cid, stage.dee):
        await stage.press(user, pool, "Agree")
    return await as_it_stands(stage)


@scene
async def pool_sweepstake(stage):
    horses = "Red Mist, Last Orders, Bar Tab, Double Six, Lock-in"
    pool = await stage.slash(stage.ann, "pool open", question="The 3.15", outcomes=horses, entry=25)
    for user in (stage.bob, stage.cid, stage.dee):
        await stage.press(user, pool, "Enter")
    await stage.slash(stage.ann, "pool close")
    return await as_it_stands(stage)


@scene
async def pool_closest(stage):
    await stage.slash(stage.ann, "pool open", question="How many beans are in the jar?", entry=10)
    for user, guess in (stage.bob, 412), (stage.cid, 1_000):
        await stage.slash(user, "pool enter", guess=guess)
    return await as_it_stands(stage)


async def _matches(stage, count):
    for n in range(1, count + 1):
        asked = MATCH | {"question": f"Who wins match {n}?"}
        await stage.slash(stage.ann, "pool open", closes="10m", **asked)


@scene
async def pool_last_bets(stage):
    await _matches(stage, 3)
    await stage.wait(545)
    return Shown(stage.channel.history()[-1], stage.ann)


@scene
async def pool_list(stage):
    await _matches(stage, 18)
    return await stage.press(stage.bob, await stage.slash(stage.bob, "pool list"), "Next ▶")


@scene
async def pool_instead_of_a_bet(stage):
    await pool_pick(stage)
    return await stage.slash(stage.bob, "bet")


@scene
async def pool_history(stage):
    await pool_paid(stage)
    await _matches(stage, 1)
    await stage.slash(stage.ann, "pool cancel")
    return await stage.press(stage.bob, await stage.slash(stage.bob, "history"), "Past pools")


async def _card(stage):
    await stage.slash(
        stage.ann, "pool open", kind="card", question="Week 12", outcomes=FIXTURES, entry=10
    )
    for user, picks in (
        (stage.bob, "1X2112X121"),
        (stage.cid, "11211XX22"),
        (stage.dee, "2X2X12112"),
    ):
        await stage.slash(user, "pool enter", outcome=picks)
    return await as_it_stands(stage)


@scene
async def card_open(stage):
    return await _card(stage)


@scene
async def card_slip(stage):
    slip = await stage.press(stage.ann, await _card(stage), "Enter")
    for label in ("Rovers", "Draw", "Albion"):
        slip = await stage.press(stage.ann, slip, label)
    return slip


@scene
async def card_results(stage):
    await _card(stage)
    await stage.slash(stage.ann, "pool close")
    return await stage.slash(stage.ann, "pool settle", outcome="1 X 2 - 1 1")


@scene
async def card_under_way(stage):
    await card_results(stage)
    return await as_it_stands(stage)


@scene
async def card_picks(stage):
    return await stage.press(stage.bob, await card_under_way(stage), "Picks")


async def _tournament(stage):
    asked = {"question": "The world cup", "outcomes": NATIONS, "entry": 10, "prizes": "50/30/20"}
    pool = await stage.slash(stage.ann, "pool open", decided="40 days", **asked)
    for user in (*stage.simulation.members, *map(stage.guest, GUESTS)):
        await stage.press(user, pool, "Enter")


@scene
async def pool_hat_of_48(stage):
    await _tournament(stage)
    return await as_it_stands(stage)


@scene
async def pool_draw_of_48(stage):
    await _tournament(stage)
    await stage.slash(stage.ann, "pool close")
    return await as_it_stands(stage)


@scene
async def pool_draw_announced(stage):
    await pool_draw_of_48(stage)
    public = [message for message in stage.channel.history() if not message.flags.ephemeral]
    return Shown(public[-1], stage.ann)
