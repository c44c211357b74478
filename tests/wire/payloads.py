"""What Discord sends the bot when a user acts."""

from .limits import MAX_FILE_BYTES
from .messages import LABEL, ROW, STRING_SELECT, TEXT_INPUT, Interaction, walk
from .model import BOT_ID, Impossible, Json


def interaction_event(action: Interaction, data: Json) -> Json:
    channel = action.channel
    event = {
        "id": str(action.id),
        "application_id": str(BOT_ID),
        "type": action.kind,
        "token": action.token,
        "version": 1,
        "data": data,
        "channel_id": str(channel.id),
        "channel": channel.json(),
        "app_permissions": str(channel.bot_permissions.value),
        "attachment_size_limit": MAX_FILE_BYTES,
        "entitlements": [],
        "locale": "en-US",
    }
    if channel.guild is None:
        owners = {"0": "0"}
        return event | {
            "user": action.user.json(),
            "context": 1,
            "authorizing_integration_owners": owners,
        }
    guild_id = str(channel.guild.id)
    return event | {
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "guild_locale": "en-US",
        "member": action.user.member_json(),
        "context": 0,
        "authorizing_integration_owners": {"0": guild_id},
    }


def modal_data(modal: Json, values: Json) -> Json:
    """A submitted modal, in the shape in which it was shown."""
    if unknown := set(values) - {c.get("custom_id") for c in walk(modal["components"])}:
        raise Impossible(f"the modal has no input {unknown}")
    answers = [_answer(component, values) for component in modal["components"]]
    for number, answer in enumerate(walk(answers), start=1):
        answer["id"] = answer["id"] or number
    return {"custom_id": modal["custom_id"], "components": answers}


def _answer(component: Json, values: Json) -> Json:
    kind = component["type"]
    answer = {"type": kind, "id": component.get("id")}
    if kind == ROW:
        return answer | {"components": [_answer(c, values) for c in component["components"]]}
    if kind == LABEL:
        return answer | {"component": _answer(component["component"], values)}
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
    if kind == STRING_SELECT:
        options = component["options"]
        picked = values.get(name, [o["value"] for o in options if o.get("default")])
        if (required and not picked) or not set(picked) <= {o["value"] for o in options}:
            raise Impossible(f"select {name} cannot take {picked!r}")
        return answer | {"values": list(picked)}
    raise NotImplementedError(f"the stand-in cannot fill in a component of type {kind}")
