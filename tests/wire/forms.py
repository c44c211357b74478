"""Fill in a modal or a menu, as Discord's client would."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .messages import (
    CHECKBOX,
    CHECKBOX_GROUP,
    LABEL,
    RADIO_GROUP,
    ROW,
    TEXT_INPUT,
    File,
    walk,
)
from .model import Channel, Impossible, Json, Role, User
from .payloads import Resolved

PICKS = {5: (User,), 6: (Role,), 7: (User, Role), 8: (Channel,), 19: (File,)}  # by component type


def modal_data(modal: Json, values: Json, resolved: Resolved) -> Json:
    """A submitted modal, in the shape in which it was shown."""
    if unknown := set(values) - {c.get("custom_id") for c in walk(modal["components"])}:
        raise Impossible(f"the modal has no input {unknown}")
    answers = [_answer(component, values, resolved) for component in modal["components"]]
    for number, answer in enumerate(walk(answers), start=1):
        answer["id"] = answer["id"] or number
    return {"custom_id": modal["custom_id"], "components": answers, "resolved": resolved.json}


def pick(menu: Json, picks: Sequence[Any], resolved: Resolved) -> list[str]:
    """The values that are sent for what was picked in a menu or a group."""
    most = len(menu["options"]) if menu["type"] == CHECKBOX_GROUP else 1
    least = 1 if menu.get("min_values") is None else menu["min_values"]
    fits = least <= len(picks) <= (menu.get("max_values") or most)
    if "options" in menu:
        offered = [option["value"] for option in menu["options"]]
        if fits and set(picks) <= set(offered):
            return list(picks)
        raise Impossible(f"cannot pick {picks} from {offered}")
    if fits and all(isinstance(one, PICKS[menu["type"]]) for one in picks):
        return [resolved.add(one, menu) for one in picks]
    raise Impossible(f"{menu['custom_id']} cannot take {picks}")


def _answer(component: Json, values: Json, resolved: Resolved) -> Json:
    kind = component["type"]
    answer = {"type": kind, "id": component.get("id")}
    if kind == ROW:
        children = component["components"]
        return answer | {"components": [_answer(child, values, resolved) for child in children]}
    if kind == LABEL:
        return answer | {"component": _answer(component["component"], values, resolved)}
    if "custom_id" not in component:
        return answer
    answer["custom_id"] = name = component["custom_id"]
    required = component.get("required", True)
    if kind == TEXT_INPUT:
        text = values.get(name, component.get("value") or "")
        least = component.get("min_length") or 1 if text or required else 0
        if not least <= len(text) <= (component.get("max_length") or 4000):
            raise Impossible(f"input {name} cannot take {text!r}")
        return answer | {"value": text}
    if kind == CHECKBOX:
        ticked = values.get(name, component.get("default", False))
        if not isinstance(ticked, bool):
            raise Impossible(f"checkbox {name} cannot take {ticked!r}")
        return answer | {"value": ticked}
    picks = values[name] if name in values else _defaults(component, resolved)
    if not isinstance(picks, list | tuple):
        picks = [] if picks is None else [picks]
    if required and not picks:
        raise Impossible(f"{name} is required")
    picked = pick(component, picks, resolved) if picks else []
    if kind == RADIO_GROUP:
        return answer | {"value": next(iter(picked), None)}
    return answer | {"values": picked}


def _defaults(menu: Json, resolved: Resolved) -> list[Any]:
    if "options" in menu:
        return [option["value"] for option in menu["options"] if option.get("default")]
    found = (resolved.find(int(default["id"])) for default in menu.get("default_values", []))
    return [one for one in found if one]
