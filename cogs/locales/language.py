"""What every language does. This one is English."""

from collections.abc import Mapping

from rules.text.messages import Wording, msg_in, msg_n

_ONE_OR_MORE = msg_n("token", "tokens", 1)
_IN_GENERAL = msg_in("the play money, with no number before it", "tokens")


class Language(Wording):
    name = "English"

    @property
    def right_to_left(self) -> bool:
        return False

    def fill(self, template: str, values: Mapping[str, object]) -> str:
        return self.fill_for(self, template, values)

    def fill_for(self, wording: Wording, template: str, values: Mapping[str, object]) -> str:
        """`wording` words the values. It may have a server's own names for tokens."""
        return template.format_map({name: wording.of(value) for name, value in values.items()})

    def is_singular(self, count: int) -> bool:
        """Whether this number takes the singular of a server's own name for its tokens."""
        return count == 1

    def token_name(self, count: int | None, markup: bool) -> str:
        if count is None:
            return self.sentence(_IN_GENERAL.id, _IN_GENERAL.context)
        return self.sentence_for(_ONE_OR_MORE.id, _IN_GENERAL.id, count, None)
