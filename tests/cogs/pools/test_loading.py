"""A command that opens a form loads its pool once."""

import pytest

from cogs.pools import view
from tests.cogs.pools.punting import backed


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("pool enter", {}),
        ("pool enter", {"outcome": "Yes"}),
        ("pool settle", {}),
    ],
)
async def test_a_form_takes_one_load(pub, monkeypatch, command, options):
    await backed(pub, pub.dee)
    if command == "pool settle":
        await pub.slash(pub.dee, "pool close")
    load, seen = view.load, []

    async def counted(*arguments):
        seen.append(arguments)
        return await load(*arguments)

    monkeypatch.setattr(view, "load", counted)
    asked = await pub.world.slash(pub.dee, pub.here, command, **options)
    assert asked.modal
    assert len(seen) == 1
