"""Changes that a fuzzer of bytes seldom makes."""

import json
from contextlib import suppress

EDGES = [None, True, False, 0, 1, -1, 2, 7, 13, 100, 256, 2**31, 2**63, 10**30, -(10**30), 10**400]
EDGES += [0.5, 1e308, float("inf"), float("nan"), "", "0", "\ud800", "\0", "é", [], {}, [[]], [{}]]


def stretched(data, most, rng):
    """With a piece repeated, which shows up work that grows faster than the input."""
    start = rng.randrange(len(data) + 1)
    piece = data[start : start + rng.choice((1, 2, 3, 8, 40))]
    times = (
        int(((most - len(data)) // max(len(piece), 1)) ** rng.random()) if most > len(data) else 0
    )
    return data[:start] + piece * times + data[start:]


def reshaped(data, words, rng):
    """Still JSON, with one value replaced, added or removed. None if it was not JSON."""
    with suppress(ValueError, RecursionError):
        root = [json.loads(data)]
        slots = list(_slots(root))
        # By depth first, or a long list would get nearly every change.
        depth = rng.choice(sorted({depth for depth, _, _ in slots}))
        _, parent, key = rng.choice([slot for slot in slots if slot[0] == depth])
        _, other, at = rng.choice(slots)
        copy = json.loads(json.dumps(other[at]))
        value = rng.choice([rng.choice(EDGES), rng.choice(words), rng.randrange(-1, 14), copy])
        change = rng.randrange(4) if parent is not root else 0
        if change < 2:
            parent[key] = value
        elif change == 2:
            del parent[key]
        elif isinstance(parent, list):
            parent.insert(key, value)
        else:
            parent[rng.choice(words)] = value
        return json.dumps(root[0], separators=(",", ":")).encode()
    return None


def _slots(node, depth=0):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield depth, node, key
        if isinstance(node[key], list | dict):
            yield from _slots(node[key], depth + 1)
