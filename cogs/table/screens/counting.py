"""The one line of a result that says why the game did not count in full."""

from cogs.kit.voice import tr
from storage.table.sitting import Sitting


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
