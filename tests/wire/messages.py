"""The bot's messages and the users' interactions, and their JSON forms."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from .model import BY_USER, TIMESTAMP, Channel, Json, User, snowflake

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, STRING_SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18
RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX = 21, 22, 23
SELECTS = (3, 5, 6, 7, 8)


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component in a tree, in display order."""
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[k] for k in ("accessory", "component") if k in component])


def embed_texts(embed: Json) -> list[str]:
    parts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    parts += [f.get(key) for f in embed.get("fields", []) for key in ("name", "value")]
    return [part for part in (*parts, embed.get("footer", {}).get("text")) if part]


class Kind(IntEnum):
    """What the user did."""

    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Ack(IntEnum):
    """How the bot acknowledged it."""

    MESSAGE = 4
    DEFER = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)


@dataclass(frozen=True)
class Button:
    label: str | None
    custom_id: str | None
    emoji: str | None
    style: int
    disabled: bool


@dataclass(eq=False)
class Message:
    """A message by the bot. It is live: edits show up in the same object."""

    channel: Channel
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list[Json] = field(default_factory=list, repr=False)
    components: list[Json] = field(default_factory=list, repr=False)
    files: list[File] = field(default_factory=list)
    flags: int = 0
    only_for: User | None = None
    pings: frozenset[str] = frozenset()  # mentions that notified someone when it was sent
    notification: str = ""  # what a phone showed when it was sent: its plain content
    installer: str | None = None  # the id of the person on whose install it was sent
    edits: int = 0
    sent_at: float = field(default_factory=time.perf_counter, repr=False)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent_at

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def deleted(self) -> bool:
        return self.id not in self.channel.messages

    @property
    def displays(self) -> list[str]:
        return [c.get("content", "") for c in walk(self.components) if c["type"] == TEXT_DISPLAY]

    @property
    def text(self) -> str:
        """Content, embeds and text displays, flattened."""
        embeds = [text for embed in self.embeds for text in embed_texts(embed)]
        return "\n".join(filter(None, [self.content, *embeds, *self.displays]))

    @property
    def buttons(self) -> list[Button]:
        return [
            Button(
                label=c.get("label"),
                custom_id=c.get("custom_id"),
                emoji=(c.get("emoji") or {}).get("name"),
                style=c["style"],
                disabled=c.get("disabled", False),
            )
            for c in walk(self.components)
            if c["type"] == BUTTON
        ]

    @property
    def selects(self) -> list[Json]:
        return [c for c in walk(self.components) if c["type"] in SELECTS]

    def json(self, author: User, base_url: str) -> Json:
        links = {f.name: f"{base_url}/cdn/{self.channel.id}/{self.id}/{f.id}" for f in self.files}

        def linked(node: Any) -> Any:
            """A copy in which attachment:// URLs have become download links."""
            if isinstance(node, dict):
                return {key: linked(value) for key, value in node.items()}
            if isinstance(node, list):
                return [linked(value) for value in node]
            if isinstance(node, str) and node.startswith("attachment://"):
                return links.get(node.removeprefix("attachment://"), node)
            return node

        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": author.json(),
            "content": self.content,
            "embeds": linked(self.embeds),
            "components": linked(self.components),
            "attachments": [
                {"id": str(f.id), "filename": f.name, "size": len(f.data)}
                | dict.fromkeys(("url", "proxy_url"), links[f.name])
                for f in self.files
            ],
            "flags": self.flags,
            "timestamp": TIMESTAMP,
            "edited_timestamp": TIMESTAMP if self.edits else None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


@dataclass(eq=False)
class Interaction:
    """One user action and everything the bot has answered so far."""

    kind: Kind
    user: User
    channel: Channel
    source: Message | None = None  # the message whose component was used
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(150), repr=False)
    sent_at: float = field(default_factory=time.perf_counter, repr=False)
    owners: dict[str, str] = field(default_factory=dict)  # of the installs that it runs on
    in_outage: bool = False  # so a late answer is not the bot's fault
    ack: Ack | None = None
    latency: float | None = None  # seconds from dispatch to acknowledgement
    original: Message | None = None
    followups: list[Message] = field(default_factory=list)
    modal: Json | None = None
    choices: list[Json] = field(default_factory=list)
    acked: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent_at

    @property
    def personal(self) -> bool:
        """Whether it runs on a person's install alone."""
        return set(self.owners) == {BY_USER}

    @property
    def message(self) -> Message:
        """The message that the acknowledgement created or updated."""
        assert self.original is not None, f"no message: the acknowledgement was {self.ack!r}"
        return self.original
