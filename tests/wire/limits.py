"""Discord's limits on what a bot may send, and who gets pinged."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sized
from functools import lru_cache

from .messages import (
    BUTTON,
    CHECKBOX,
    CHECKBOX_GROUP,
    COMPONENTS_V2,
    LABEL,
    RADIO_GROUP,
    ROW,
    SELECTS,
    STRING_SELECT,
    Message,
    embed_texts,
    walk,
)
from .model import LOCALES, ApiError, Json, Perm

MAX_FILE_BYTES = 10 * 1024 * 1024
MENTION = re.compile(r"<@([!&]?)(\d+)>|@everyone|@here")


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}")


def sized(what: str, value: Sized | None, most: int, least: int = 0) -> None:
    size = len(value or "")
    require(least <= size <= most, f"{what} has length {size}, allowed {least} to {most}")


def check_message(message: Message) -> None:
    """Check a message as it would be after the send or edit."""
    if not (message.content or message.embeds or message.components or message.files):
        raise ApiError(400, 50006, "Cannot send an empty message")
    if any(len(file.data) > MAX_FILE_BYTES for file in message.files):
        raise ApiError(413, 40005, "Request entity too large")
    sized("content", message.content, 2000)
    sized("attachments", message.files, 10)
    _check_embeds(message.embeds)
    everything = list(walk(message.components))
    if message.flags & COMPONENTS_V2:
        require(not message.content and not message.embeds, "V2 forbids content and embeds")
        sized("V2 components", everything, 40)
        sized("V2 text", "".join(message.displays), 4000)
    else:
        sized("action rows", message.components, 5)
        require(all(c["type"] == ROW for c in message.components), "layout needs the V2 flag")
    only_in_modals = {LABEL, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX}
    require(not only_in_modals & {c["type"] for c in everything}, "that belongs in a modal")
    check_components(everything)
    uploaded = {f"attachment://{file.name}" for file in message.files}
    for url in _media_urls(message.embeds, everything):
        require(url in uploaded or not url.startswith("attachment://"), f"{url} is not attached")


def _media_urls(embeds: list[Json], components: list[Json]) -> Iterator[str]:
    for holder in (*embeds, *components, *(i for c in components for i in c.get("items", []))):
        for key in ("image", "thumbnail", "media", "file"):
            if holder.get(key):
                yield holder[key]["url"]


def _check_embeds(embeds: list[Json]) -> None:
    sized("embeds", embeds, 10)
    sized("embed text in all", "".join(t for e in embeds for t in embed_texts(e)), 6000)
    for embed in embeds:
        sized("embed title", embed.get("title"), 256)
        sized("embed description", embed.get("description"), 4096)
        sized("embed footer", embed.get("footer", {}).get("text"), 2048)
        sized("embed author", embed.get("author", {}).get("name"), 256)
        sized("embed fields", embed.get("fields"), 25)
        for item in embed.get("fields", []):
            sized("field name", item.get("name"), 256)
            sized("field value", item.get("value"), 1024)


def check_components(components: list[Json]) -> None:
    """Check a flattened component tree."""
    ids = [c["custom_id"] for c in components if "custom_id" in c]
    require(len(ids) == len(set(ids)), "custom_id is duplicated")
    for custom_id in ids:
        sized("custom_id", custom_id, 100, 1)
    for c in components:
        if c["type"] == ROW:
            has_select = any(child["type"] in SELECTS for child in c["components"])
            sized("action row", c["components"], 1 if has_select else 5, 1)
        elif c["type"] == BUTTON:
            sized("button label", c.get("label"), 80, 0 if c.get("emoji") else 1)
            require(("url" in c) != ("custom_id" in c), "button needs a url or a custom_id")
        elif c["type"] == STRING_SELECT:
            sized("placeholder", c.get("placeholder"), 150)
            _check_options(c, 25, 1)
        elif c["type"] == 9:
            sized("section", c["components"], 3, 1)
        elif c["type"] == 10:
            sized("text display", c.get("content"), 4000, 1)
        elif c["type"] == LABEL:
            sized("label", c.get("label"), 45, 1)
            sized("label description", c.get("description"), 100)
        elif c["type"] == 12:
            sized("media gallery", c["items"], 10, 1)
            check_alt_text(c["items"])
        elif c["type"] == 11:
            check_alt_text([c])
        elif c["type"] == RADIO_GROUP:
            _check_options(c, 10, 2)
        elif c["type"] == CHECKBOX_GROUP:
            _check_options(c, 10, 1)


def check_alt_text(pictures: list[Json]) -> None:
    for picture in pictures:
        sized("alt text", picture.get("description"), 1024)


def _check_options(select: Json, most: int, least: int) -> None:
    options = select.get("options", [])
    sized("options", options, most, least)
    require((select.get("max_values") or 1) <= len(options), "max_values exceeds the options")
    require(len({o["value"] for o in options}) == len(options), "option value is duplicated")
    for option in options:
        sized("option label", option["label"], 100, 1)
        sized("option value", option["value"], 100, 1)
        sized("option description", option.get("description"), 100)


def check_modal(modal: Json) -> None:
    sized("modal title", modal.get("title"), 45, 1)
    sized("modal custom_id", modal.get("custom_id"), 100, 1)
    sized("modal components", modal.get("components"), 5, 1)
    check_components(list(walk(modal["components"])))


def check_commands(commands: list[Json]) -> None:
    _check_commands(json.dumps(commands))


@lru_cache(maxsize=4)  # test after test sends the same ones
def _check_commands(text: str) -> None:
    commands = json.loads(text)
    slash = [c for c in commands if c.get("type", 1) == 1]
    sized("commands", slash, 100)
    for command in slash:
        require(command_size(command) <= 8000, f"/{command['name']} is over 8000 characters")
    menus = [c for c in commands if c.get("type") == 2]
    sized("user commands", menus, 15)
    for menu in menus:
        _longest(menu, "name", 32)
        require(not menu.get("description"), "a user command has no description")


def command_size(node: Json) -> int:
    """Check a command or option and its children; count their characters."""
    options, choices = node.get("options", []), node.get("choices", [])
    for name in _translations(node, "name"):
        require(re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    sized(f"options of {node['name']}", options, 25)
    sized(f"choices of {node['name']}", choices, 25)
    own = _longest(node, "name", 32) + _longest(node, "description", 100)
    own += sum(_longest(choice, "name", 100) + len(str(choice["value"])) for choice in choices)
    return own + sum(map(command_size, options))


def _translations(node: Json, key: str) -> list[str]:
    translated = node.get(f"{key}_localizations") or {}
    require(set(translated) <= LOCALES, f"unknown locales {set(translated) - LOCALES}")
    return [node.get(key) or "", *translated.values()]


def _longest(node: Json, key: str, most: int) -> int:
    texts = _translations(node, key)
    for text in texts:
        sized(f"{key} of {node['name']}", text, most, 1)
    return max(map(len, texts))


def pings(message: Message, allowed: Json | None, *, via_interaction: bool) -> frozenset[str]:
    """The mentions that notify. Embeds never do; roles are taken to be mentionable."""
    if allowed is None:
        allowed = {"parse": ["users"] if via_interaction else ["users", "roles", "everyone"]}
    parse = allowed.get("parse") or []
    found = set()
    for match in MENTION.finditer("\n".join([message.content, *message.displays])):
        if match[2] is None:
            if "everyone" in parse and Perm.MENTION_EVERYONE in message.channel.bot_permissions:
                found.add(match[0])
            continue
        group = "roles" if match[1] == "&" else "users"
        if group in parse or match[2] in map(str, allowed.get(group) or []):
            found.add(match[0].replace("!", ""))
    return frozenset() if message.ephemeral else frozenset(found)
