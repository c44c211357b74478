"""A nonce drops a repeat, and comes back over the gateway."""

from .conftest import code_of


async def test_a_repeat_is_dropped_for_only_a_few_minutes(w, client):
    channel = w.channel()
    place = client.get_partial_messageable(channel.id)
    first = await place.send("one", nonce="n")
    w.age_nonces(60)
    assert (await place.send("two", nonce="n")).id == first.id
    w.age_nonces(540)
    await place.send("three", nonce="n")
    assert [message.text for message in channel.history()] == ["one", "three"]


async def test_a_long_nonce_is_refused(w, client):
    place = client.get_partial_messageable(w.channel().id)
    assert await code_of(place.send("x", nonce="n" * 26)) == 50035


async def test_only_a_bot_with_the_intent_hears_its_own_message(w, client):
    place = client.get_partial_messageable(w.channel().id)
    (session,) = w.gateway.sessions.values()
    await place.send("x", nonce="unheard")
    session.intents |= 1 << 9
    await place.send("x", nonce="heard")
    events = [frame["d"] for frame in session.backlog if frame["t"] == "MESSAGE_CREATE"]
    assert [event["nonce"] for event in events] == ["heard"]
