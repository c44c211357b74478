"""What a phone's notification says when a table pings somebody."""

from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.voice import speaking, tr, tr_n
from cogs.table.screens.scene import Scene
from rules.text.messages import Listed, Role, User


def notice_of(scene: Scene) -> Notice | None:
    """None if the scene pings nobody."""
    with speaking(server_voice(scene.sitting.settings)):
        return _notice(scene)


def _notice(scene: Scene) -> Notice | None:
    if role := scene.role_ping:
        return Notice(tr("{role}, a pub night is open. Come and join.", role=Role(role)), role=role)
    if not (users := scene.pinged_users):
        return None
    words = tr_n(
        "{players}, it is your turn at {game}.",
        "{players}, it is time for your turns at {game}.",
        len(users),
        players=Listed(map(User, users)),
        game=scene.table.terms.game.title,
    )
    return Notice(words, users)
