"""Opening and entering pools as a user would."""

from tests import acting

RAIN = {"question": "Rain on Saturday?", "outcomes": "Yes, No"}


async def opened(pub, host, channel=None, **options):
    usual = {} if "on" in options else RAIN
    if options.get("kind") == "closest":
        usual = {name: usual[name] for name in usual if name != "outcomes"}
    return await pub.slash(host, "pool open", channel, **usual | options)


async def enter(pub, user, outcome=None, amount=None, **more):
    given = {"outcome": outcome, "amount": amount} | more
    return await pub.slash(user, "pool enter", **{k: v for k, v in given.items() if v is not None})


async def submit(pub, form, values):
    answer = await pub.world.submit(form, values)
    await pub.idle()
    return answer.followups[-1] if answer.followups else answer.message


async def fill_in(pub, user, message, label, **values):
    return await submit(pub, await acting.press(pub.world, user, message, label), values)


async def confirm(pub, user, message, label):
    """Press a button that asks first, and say yes."""
    question = await pub.press(user, message, label)
    return await pub.press(user, question, question.buttons[0].label)


async def let_it_stand(pub):
    """For as long as any host's result waits."""
    await pub.wait()
    await pub.wait(12 * 60 * 60)


async def backed(pub, host, **options):
    """Ann has 30 and Bob 10 on Yes, and Cid has 25 on No."""
    pool = await opened(pub, host, **options)
    for user, outcome, amount in ((pub.ann, "Yes", 30), (pub.bob, "1", 10), (pub.cid, "no", 25)):
        await enter(pub, user, outcome, amount)
    return pool


async def wallets(pub):
    return [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid)]


def notices(pub):
    return [message for message in pub.here.history() if message.content]
