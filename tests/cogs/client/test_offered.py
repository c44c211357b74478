"""Which commands and buttons work where, and by whose install."""

from tests.wire.messages import walk

IN_CHATS = {"play", "Challenge", "table", "games", "bet", "daily", "balance", "leaderboard"} | {
    *("stats", "history", "verify", "me", "help", "rules", "odds")
}


def links(message):
    return {part["label"]: part["url"] for part in walk(message.components) if "url" in part}


def offered(pub, user, channel):
    return {command["name"] for command in pub.world.offered(user, channel)}


async def test_a_chat_is_offered_its_own_commands_and_no_others(pub):
    for friends in (), (pub.bob,), (pub.bob, pub.world.user("cy")):
        assert offered(pub, pub.ann, pub.chat(pub.ann, *friends)) == IN_CHATS
    assert offered(pub, pub.ann, pub.here) > IN_CHATS
