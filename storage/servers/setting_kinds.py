"""How a setting is typed, checked and worded. `ServerSettings` declares each with these."""

import dataclasses
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from rules.games.options import AnyOption, Chosen, Option
from rules.refusal import Refusal
from rules.text.messages import Channel, Code, Joined, Number, Role, msg, msg_in

T = TypeVar("T")

LONGEST_NAME = 20
MOST_CHANNELS = 25
ON_OR_OFF = {True: msg_in("a setting", "on"), False: msg_in("a setting", "off")}


class Takes(Enum):
    FLAG = auto()
    NAME = auto()
    ZONE = auto()
    LANGUAGE = auto()
    ROLE = auto()
    TEXT_CHANNEL = auto()
    PLAY_CHANNEL = auto()


Allowed = range | Mapping[Any, str] | Takes
"""Numbers, choices with their words (such as `ON_OR_OFF`), or something else."""


class OtherOption(NamedTuple):
    """One that takes what no game's `Option` does."""

    name: str
    help: str
    takes: Takes


class Unset(NamedTuple):
    """A second option, which leaves a setting with no value."""

    option: str
    help: str
    not_both: str
    code: str


@dataclasses.dataclass(frozen=True, eq=False)
class Setting:
    """Its option is named after its field, which the methods are given as `field`."""

    help: str
    takes: Allowed
    unset: Unset | None
    empty: str
    """The words for having no value."""

    def options(self, field: str) -> Iterator[AnyOption | OtherOption]:
        yield self._option(field)
        if self.unset:
            yield OtherOption(self.unset.option, self.unset.help, Takes.FLAG)

    def read(self, field: str, typed: Chosen, present: Any) -> Any:
        """Its value, once what was typed is applied."""
        option = self._option(field)
        if self.unset and typed.get(self.unset.option):
            if option.name in typed:
                raise Refusal(self.unset.not_both, code=self.unset.code)
            return None
        if (value := typed.get(option.name)) is None:
            return present
        if isinstance(option, Option):
            option.check(value)
        return _read_name(option.name, str(value)) if self.takes is Takes.NAME else value

    def worded(self, value: Any) -> str:
        """A phrase, or else text of the server's own, which has yet to be escaped."""
        if value in (None, ""):
            return self.empty
        match self.takes:
            case range():
                return Number(value)
            case Takes.ROLE:
                return Role(value)
            case Takes.TEXT_CHANNEL | Takes.PLAY_CHANNEL:
                return Channel(value)
            case Takes.NAME | Takes.ZONE:
                return str(value)
        return ON_OR_OFF[value] if isinstance(value, bool) else Code(value)

    def _option(self, field: str) -> AnyOption | OtherOption:
        # An `Option` takes its type from its default, so any value that it allows will do.
        name = field.replace("_", "-")
        if isinstance(self.takes, Takes):
            return OtherOption(name, self.help, self.takes)
        if isinstance(self.takes, range):
            return Option(name, self.help, self.takes[0], span=self.takes)
        return Option(name, self.help, next(iter(self.takes)), self.takes)


class ChannelList(Setting):
    def options(self, field: str) -> Iterator[OtherOption]:
        yield OtherOption("allow-channel", self.help, Takes.PLAY_CHANNEL)
        yield OtherOption(
            "disallow-channel", msg("Take a channel off that list."), Takes.PLAY_CHANNEL
        )
        yield OtherOption(
            "any-channel", msg("Empty that list, to allow play anywhere."), Takes.FLAG
        )

    def worded(self, value: Any) -> str:
        return Joined(" ", map(Channel, value)) or self.empty

    def read(self, field: str, typed: Chosen, present: Any) -> tuple[int, ...]:
        wanted, unwanted = int(typed.get("allow-channel", 0)), int(typed.get("disallow-channel", 0))
        if typed.get("any-channel"):
            if wanted or unwanted:
                raise Refusal(
                    msg("`any-channel` empties the list of channels, so give it without them."),
                    code="any-channel-and-list",
                )
            return ()
        channels = list(present)
        if wanted and wanted not in channels:
            channels.append(wanted)
        if unwanted:
            if unwanted not in channels:
                raise Refusal(
                    msg(
                        "{channel} is not on the list that `allow-channel` adds to.",
                        channel=Channel(unwanted),
                    ),
                    code="channel-not-listed",
                )
            channels.remove(unwanted)
            if not channels:
                raise Refusal(
                    msg(
                        "{channel} is the only channel for play. Allow another first, or use "
                        "`any-channel` to allow them all.",
                        channel=Channel(unwanted),
                    ),
                    code="last-channel",
                )
        if len(channels) > MOST_CHANNELS:
            raise Refusal(
                msg(
                    "At most {most} channels can be listed. `any-channel` allows all.",
                    most=MOST_CHANNELS,
                ),
                code="too-many-channels",
            )
        return tuple(channels)


def setting(
    default: T,
    help: str,
    takes: Allowed,
    unset: Unset | None = None,
    *,
    empty: str = ON_OR_OFF[False],
    kind: type[Setting] = Setting,
) -> T:
    """A dataclass's field."""
    return dataclasses.field(default=default, metadata={"setting": kind(help, takes, unset, empty)})


def _read_name(option: str, typed: str) -> str:
    name = typed.strip()
    if not (1 <= len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(
            msg(
                "`{option}` must be 1 to {most} visible characters.",
                option=option,
                most=LONGEST_NAME,
            ),
            code="bad-token-name",
        )
    return name
