"""The small print of a result: what it scored in the League, and why it did not count in full."""

from cogs.kit import text
from cogs.kit.voice import tr
from cogs.table.screens.scene import Scene
from storage.table.sitting import Sitting


def league_points(scene: Scene, width: int, most: int | None = None) -> list[str]:
    """`most` limits it to the best placed."""
    scorers = sorted((r for r in scene.sitting.results if r.league), key=lambda r: r.place or 0)
    each = [f"{scene.name(r.player, width)} {text.signed(r.league or 0)}" for r in scorers[:most]]
    return ["-# " + tr("League points: {players}", players=" · ".join(each))] if each else []


def is_walkover(sitting: Sitting) -> bool:
    """Whether a person came first only because the others left. A computer's win stands."""
    return any(result.walkover and result.place == 1 for result in sitting.results)


def why_not_counted(sitting: Sitting) -> str | None:
    """From the results as they were stored, since accounts grow older afterwards."""
    seated = [result for result in sitting.results if result.place]
    winners = [result for result in seated if result.won]
    if any(result.hinted for result in seated):
        return None  # the footer says so, from the moment of the hint
    if any(result.walkover for result in seated):
        return tr("A walkover is no win: the others left before the game had begun in earnest.")
    new = sum(result.new_account for result in seated)
    if seated[1:] and new:
        if len(seated) - new > 1:
            return tr("New accounts are not rated, and beating one scores no League points.")
        if any(result.league for result in seated):
            return tr("Not rated, because a new account played.")
        return tr("No League points and no rating, because a new account played.")
    if winners and len(winners) < len(seated) and all(result.league == 0 for result in seated):
        return tr("No League points: this week's wins over these rivals have all been scored.")
    return None
