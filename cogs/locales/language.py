"""What every language does. This one is English."""

from rules.messages import Wording, msg_in, msg_n

_ONE_OR_MORE = msg_n("token", "tokens", 1)
_IN_GENERAL = msg_in("the play money, with no number before it", "tokens")


class Language(Wording):
    def is_singular(self, count: int) -> bool:
        """Whether this number takes the singular of a server's own name for its tokens."""
        return count == 1

    def token_name(self, count: int | None, markup: bool) -> str:
        if count is None:
            return self.sentence(_IN_GENERAL.id, _IN_GENERAL.context)
        return self.sentence_for(_ONE_OR_MORE.id, _IN_GENERAL.id, count, None)
