"""Pools and cups read times alike. The clock starts at noon UTC on a Friday."""

from tests.pub import NOON

END_OF_SATURDAY = int(NOON) + 36 * 3_600


async def test_a_cup_at_saturday_midnight_starts_as_saturday_ends_and_says_so(pub):
    cup = await pub.slash(pub.ann, "cup open cant-stop", starts="saturday midnight")
    assert f"<t:{END_OF_SATURDAY}:F>" in cup.text


async def test_a_pool_at_saturday_midnight_closes_as_saturday_ends(pub):
    options = {"question": "Rain?", "outcomes": "yes, no", "closes": "saturday midnight"}
    await pub.slash(pub.ann, "pool open", **options)
    assert f"<t:{END_OF_SATURDAY}:" in pub.here.history()[0].text
