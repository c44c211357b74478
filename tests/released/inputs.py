"""What people type and press: slash commands, buttons, the terminal and settings.

Each heading has its inputs under it, and each input has what it accepts, as JSON.
"""

import argparse
import inspect
import json
import math
from dataclasses import asdict
from unittest import mock

from discord import AppCommandOptionType
from pydantic_settings import BaseSettings

LOWER_BOUNDS = "min_value", "min_length", "minimum"
UPPER_BOUNDS = "max_value", "max_length", "maximum"
BOUNDS = *LOWER_BOUNDS, *UPPER_BOUNDS
# For each `nargs`, the fewest and the most values.
COUNTS = {None: (1, 1), "?": (0, 1), "+": (1, None), "*": (0, None)}


def describe(bot):
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    return {
        **dict(sorted(entry for command in commands for entry in _slash(command, "/"))),
        **dict(sorted(_buttons(bot))),
        **dict(_terminal(_parser(), "pubdice")),
        **dict(_settings()),
    }


def _slash(command, prefix):
    name, options = prefix + command["name"], command.get("options", [])
    if any(option["type"] in (1, 2) for option in options):
        for subcommand in options:
            yield from _slash(subcommand, f"{name} ")
    else:
        yield name, {option["name"]: _option(option) for option in options}


def _option(option):
    return _accepts(
        type=AppCommandOptionType(option["type"]).name,
        required=option.get("required") or None,
        choices=[choice["value"] for choice in option.get("choices", ())] or None,
        channels=sorted(option.get("channel_types", ())) or None,
        **{bound: option.get(bound) for bound in BOUNDS},
    )


def _buttons(bot):
    for cog in bot.cogs.values():
        for _, method in inspect.getmembers(type(cog), lambda member: hasattr(member, "verb")):
            _, _, *parameters = inspect.signature(method).parameters.values()
            arguments = {
                f"#{place}": _accepts(
                    type="integer" if p.annotation is int else "string",
                    required=p.default is p.empty or None,
                )
                for place, p in enumerate(parameters, 1)
            }
            yield f"button {method.verb}", arguments


def _parser():
    """The one that `main` parses with, wherever it is built."""
    from bot.cli import main

    class Caught(BaseException):
        pass

    def catch(parser, *_):
        raise Caught(parser)

    with mock.patch.object(argparse.ArgumentParser, "parse_known_args", catch):
        try:
            main(["run"])
        except Caught as caught:
            return caught.args[0]
    raise AssertionError("`main` parsed no arguments")


def _terminal(parser, name):
    arguments, subcommands, places = {}, {}, 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            subcommands = action.choices
        elif not isinstance(action, argparse._HelpAction):
            places += not action.option_strings
            fewest, most = COUNTS.get(action.nargs, (action.nargs, action.nargs))
            for flag in action.option_strings or [f"#{places}"]:
                arguments[flag] = _accepts(
                    required=action.required or None,
                    choices=list(action.choices or ()) or None,
                    min_length=fewest or None,
                    max_length=most,
                )
    yield name, arguments
    for word, subparser in subcommands.items():
        yield from _terminal(subparser, f"{name} {word}")


def _settings():
    from bot import config
    from storage.servers import ServerSettings

    (owners,) = (c for c in BaseSettings.__subclasses__() if c.__module__ == config.__name__)
    environment, schema = {}, owners.model_json_schema()
    for name, field in schema["properties"].items():
        kind = field.get("anyOf", [field])[0]
        environment[name.upper()] = _accepts(
            type=kind.get("type"),
            required=name in schema.get("required", ()) or None,
            default=field.get("default"),
            choices=kind.get("enum"),
            **{bound: kind.get(bound) for bound in BOUNDS},
        )
    yield "environment", environment
    defaults = json.loads(json.dumps(asdict(ServerSettings())))
    yield "server settings", {name: {"default": value} for name, value in defaults.items()}


def _accepts(**facts):
    return {name: fact for name, fact in facts.items() if fact is not None}


def as_lines(described):
    return {
        heading: [f"{name} {json.dumps(accepts)}" for name, accepts in entries.items()]
        for heading, entries in described.items()
    }


def broken(sections, today):
    """A sentence for each input of a snapshot that `today`, from `describe`, does not take."""
    faults = []
    for heading, lines in sections.items():
        if heading not in today:
            faults.append(f"{heading} is gone")
            continue
        old = {name: json.loads(rest) for name, rest in (line.split(" ", 1) for line in lines)}
        for name, was in old.items():
            if name not in today[heading]:
                faults.append(f"{heading}: {name} is gone")
            elif _is_narrower(now := today[heading][name], was):
                faults.append(f"{heading}: {name} took {was}, and now takes {now}")
        for name, now in today[heading].items():
            if name not in old and now.get("required"):
                faults.append(f"{heading}: {name} is new and required")
    return faults


def _is_narrower(now, was):
    return (
        any(now.get(fact) != was[fact] for fact in ("type", "default") if fact in was)
        or now.get("required", False) > was.get("required", False)
        or any(now.get(low, -math.inf) > was.get(low, -math.inf) for low in LOWER_BOUNDS)
        or any(now.get(high, math.inf) < was.get(high, math.inf) for high in UPPER_BOUNDS)
        or any(
            listed not in was or not set(was[listed]) <= set(now[listed])
            for listed in ("choices", "channels")
            if listed in now
        )
    )
