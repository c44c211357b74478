"""The table's message. It is drawn from the stored table alone."""

from cogs.kit.audience import server_voice
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking
from cogs.table.screens import ending, game, lobby, night
from cogs.table.screens.scene import Scene
from rules.table import Phase


def public_screen(scene: Scene) -> Screen:
    """In the server's voice, whoever's press or whatever timer it is drawn for."""
    with speaking(server_voice(scene.sitting.settings)):
        return _screen(scene)


def _screen(scene: Scene) -> Screen:
    match scene.table.phase:
        case Phase.LOBBY:
            return lobby.screen(scene)
        case Phase.PLAYING:
            return night.screen(scene) if scene.table.terms.night else game.screen(scene)
        case Phase.SETTLED:
            return ending.settled(scene)
        case Phase.CALLED_OFF:
            return ending.called_off(scene)
