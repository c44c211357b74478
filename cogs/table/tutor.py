"""In a person's first game of each kind, one line of help at each new kind of decision."""

from collections.abc import Hashable, Mapping

from bot.pubbot import PubBot
from bot.recent import Recent

_REMEMBER_FOR = 24 * 60 * 60


class Tutor:
    """What it has shown is only in memory. After a restart a line may come again, harmlessly."""

    def __init__(self, bot: PubBot) -> None:
        self._shown_at = Recent[dict[str, int]](_REMEMBER_FOR, bot.now)

    def line(self, learner: Hashable, decision: int, tips: Mapping[str, str]) -> str:
        """The first tip of a kind that no other decision has shown, so a redraw keeps its line.

        `learner` names one person in one game, and `decision` counts their presses in it.
        """
        shown_at = self._shown_at.get(learner) or {}
        self._shown_at.put(learner, shown_at)
        for kind, words in tips.items():
            if shown_at.setdefault(kind, decision) == decision:
                return f"🔰 {words}"
        return ""
