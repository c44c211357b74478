"""Walks the bot in the pseudo-language, where any ASCII letter on a screen was not translated.

A feature adds a module here named `walk_<feature>.py`. Each of its public coroutines is a scene,
which gets a `Walker` in a new server. `WALK=<feature> pytest tests/cogs/pseudo` runs one module.
"""
