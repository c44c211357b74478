import importlib
import inspect
import logging
import os
from pathlib import Path

import pytest

from cogs import locales
from cogs.kit import replies
from tests.cogs.pseudo import markup, room
from tests.cogs.pseudo.english import english_in, texts_in
from tests.cogs.pseudo.walker import Walker
from tests.pub import open_pub

ONLY = os.environ.get("WALK")


def scenes():
    for path in sorted(Path(__file__).parent.glob(f"walk_{ONLY or '*'}.py")):
        module = importlib.import_module(f"{__package__}.{path.stem}")
        for name, scene in inspect.getmembers(module, inspect.iscoroutinefunction):
            if scene.__module__ == module.__name__ and not name.startswith("_"):
                yield f"{path.stem}.{name}", scene


@pytest.fixture
def refused(monkeypatch):
    """The ids of the interactions that ended in a refusal."""
    found, report = set(), replies.report

    async def noting(interaction, error):
        found.add(interaction.id)
        await report(interaction, error)

    monkeypatch.setattr(replies, "report", noting)
    return found


async def test_every_screen_is_reached_and_has_no_english_and_fits_in_every_language(
    pseudo, refused, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr("rules.table.play.salt_from", lambda _: "5a17" * 8)
    monkeypatch.setattr("bot.limits.COSTLY_COMMANDS_A_MINUTE", 10_000)
    english, reached, faults = {}, set(), []
    tags, places, texts = room.Tags(monkeypatch), set(), set()
    for name, scene in scenes():
        async with open_pub(f"sqlite:///{tmp_path / name}.db", monkeypatch) as pub:
            walker = Walker(pub, refused)
            await scene(walker)
            await pub.wait()
            english |= {line: f"{name}: {words}" for line, words in walker.english().items()}
            places |= set(room.places_in(pub.world.calls, tags))
            texts |= {text for call in pub.world.calls for text in texts_in(call.body)}
            reached |= walker.reached()
            reachable = walker.reachable()
            faults += [f"{name}: Discord would refuse {call}" for call in pub.world.rejected]
    assert reached
    faults += [f"English in {where} of {line!r}" for line, where in english.items()]
    faults += [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    faults += room.faults(places, locales.available()[1:])
    faults += markup.faults(texts, places, locales.available())
    if not ONLY:
        faults += [f"No scene gets an answer from {what}" for what in sorted(reachable - reached)]
    assert not faults, "\n".join(["", *faults])


def test_english_is_found_wherever_people_would_read_it():
    body = {
        "content": "Ţĥé `/play` <t:1:R> notice",
        "title": "form",
        "choices": [{"name": "suggestion", "value": "hidden"}],
        "components": [
            {"label": "button", "custom_id": "pd:hidden"},
            {"placeholder": "menu", "options": [{"label": "Europe/London"}, {"label": "faded"}]},
            {"items": [{"media": {"url": "attachment://a.png"}, "description": "alt"}]},
        ],
    }
    found = [word for text in texts_in(body) for word in english_in(text)]
    assert found == ["notice", "form", "suggestion", "button", "menu", "faded", "alt"]
