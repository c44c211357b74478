"""The privacy policy and the way to report a problem, which Discord's terms require."""

from bot.client.links import Links
from tests.wire.messages import walk


async def test_without_links_the_bot_answers_for_itself(pub):
    steps = await pub.slash(pub.ann, "help")
    privacy = await pub.press(pub.ann, steps, "Privacy")
    assert privacy.ephemeral
    assert all(words in privacy.text for words in ("user id", "/me export", "/me erase", "30 days"))
    support = await pub.press(pub.ann, steps, "Report a problem")
    assert support.ephemeral and "moderators" in support.text


async def test_the_owners_links_take_their_place(pub):
    pub.bot.links = Links("https://example.com/privacy", "https://example.com/help")
    steps = await pub.slash(pub.world.install(pub.ann), "help")
    assert {part["label"]: part["url"] for part in walk(steps.components) if "url" in part} == {
        "Privacy": "https://example.com/privacy",
        "Report a problem": "https://example.com/help",
    }
