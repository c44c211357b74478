"""Playing over the stand-in as a user would: by what the messages show, and nothing else."""

import re

from tests.wire import Impossible
from tests.wire.messages import walk

NOT_MOVES = {"Claim", "Hint", "How to play", "My board", "Resign", "Skip"}


def label_of(button):
    """A label may go on after a dot."""
    return button.label.partition(" · ")[0]


def labels(message):
    return [label_of(button) for button in message.buttons]


def table_in(channel):
    """The newest public message that shows a table."""
    shown = [m for m in channel.history() if "fair dice" in m.text or " · closed" in m.text]
    assert shown, f"no table among {[m.text for m in channel.history()]}"
    return shown[-1]


def is_over(message):
    return "Rematch" in labels(message)


def moves_on(message):
    return [] if is_over(message) else [b for b in message.buttons if label_of(b) not in NOT_MOVES]


def whose_turn(message, players):
    prompt = message.text.rpartition("👉")[2].splitlines()[0]
    due = [p for p in players if f"**{p.name}**" in prompt or p.mention in prompt]
    return due[0] if due else None


def sensible_move(message):
    """The first move, except for stopping in Can't Stop once a bust is possible."""
    moves = moves_on(message)
    stops = [b for b in moves if "stop" in b.label.lower()]
    safe = re.search(r"\b0% bust", moves[0].label)
    return stops[0] if stops and (not safe or "win" in stops[0].label) else moves[0]


async def press(world, user, message, label):
    found = [b for b in message.buttons if label in (b.label, label_of(b))]
    if not found:
        raise Impossible(f"no button {label!r} among {labels(message)} on {message.text!r}")
    return await world.click(user, message, custom_id=found[0].custom_id)


async def choose(world, user, message, label):
    """Pick from whichever menu offers it."""
    for menu in message.selects:
        for option in menu["options"]:
            if label in option["label"]:
                return await world.select(
                    user, message, option["value"], custom_id=menu["custom_id"]
                )
    raise Impossible(f"no menu offers {label!r} on {message.text!r}")


async def make_move(world, user, message):
    """Press a move, and wait until it shows."""
    if message.selects:
        pressed, (first, *_) = message.selects[0]["custom_id"], message.selects[0]["options"]
        await world.select(user, message, first["value"], custom_id=pressed)
    else:
        pressed = sensible_move(message).custom_id
        await world.click(user, message, custom_id=pressed)

    def offered():
        return [part.get("custom_id") for part in walk(message.components)]

    await world.until(lambda: message.deleted or pressed not in offered())


async def play_on(world, channel, players, *, moves=5_000, idle=None):
    """Play to the end, or for so many moves. `idle` is awaited while nobody can press."""
    for _ in range(moves):
        table = table_in(channel)
        if is_over(table):
            break
        if user := whose_turn(table, players):
            await make_move(world, user, table)
        elif idle:
            await idle()
        else:
            seen = table.edits
            await world.until(lambda t=table, seen=seen: t.deleted or t.edits > seen, timeout=20)
    return table_in(channel)


async def balance(world, user, channel):
    answer = (await world.slash(user, channel, "balance")).message
    return int(re.match(r"\*\*([\d,]+)\*\*", answer.text)[1].replace(",", ""))
