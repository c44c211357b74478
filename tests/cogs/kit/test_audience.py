"""The running bot speaks in the right voice, and reads no settings where it must be cheap."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from discord import Locale

from cogs import locales
from cogs.kit import voice
from cogs.kit.audience import Audience, public_voice
from cogs.kit.translator import CatalogueTranslator
from rules.text.messages import Tokens, msg
from tests.cogs.kit.test_voice import french  # noqa: F401


def disguised(text):
    return locales.language(locales.PSEUDO).sentence(text, None)


def arrival(pub, custom_id=None, locale=Locale.japanese):
    return SimpleNamespace(
        guild_id=pub.server, user=pub.ann, custom_id=custom_id, locale=locale, extras={}
    )


async def greeted(greeter, interaction):
    async def handle():
        await greeter.greet(interaction)
        return voice.current()

    return await asyncio.create_task(handle())


@pytest.fixture
def reads(monkeypatch):
    made, read = [], Audience._read
    monkeypatch.setattr(Audience, "_read", lambda *given: made.append(1) or read(*given))
    return made


async def test_commands_presses_and_tables_are_in_the_voice(pub, pseudo, reads):
    refused = await pub.slash(pub.ann, "odds", open="1 1")
    assert disguised("`open` names a tile twice.") in refused.text
    table = await pub.lobby("shut-the-box", pub.ann)
    await pub.press(pub.ann, table, disguised("Start"))
    reads.clear()
    await pub.press(pub.ann, table, disguised("Roll"))
    assert disguised(" rolled ") in table.text
    assert not reads


async def test_a_table_drawn_by_the_clock_is_in_its_servers_voice(pub, pseudo):
    table = await pub.lobby("shut-the-box", pub.ann, timer=30)
    await pub.press(pub.bob, table, disguised("Join"))
    await pub.press(pub.ann, table, disguised("Start"))
    await pub.wait(31)
    assert disguised("ran out of time") in pub.here.history()[-1].text


async def test_a_user_has_their_language_and_the_servers_tokens(pub, french):  # noqa: F811
    await pub.configure(token_name="pints")
    interaction = arrival(pub, locale=Locale.french)
    spoken = await greeted(Audience(pub.database), interaction)
    assert spoken == voice.Voice("fr", "pint", "pints")
    assert public_voice(interaction) == voice.Voice("en", "pint", "pints")
    with voice.speaking(spoken):
        assert voice.translate(msg("{who} wins {pot}.", who="A", pot=Tokens(0))) == "0 pint pour A."


async def test_a_move_and_a_crowd_use_the_last_known_voice(pub, reads):
    await pub.configure(token_name="pints")
    greeter = Audience(pub.database)
    known, *same = await asyncio.gather(*(greeted(greeter, arrival(pub)) for _ in range(5)))
    assert (known.many_tokens, same, len(reads)) == ("pints", [known] * 4, 1)
    assert await greeted(greeter, arrival(pub, "pd:move:1:0:0:roll 2")) == known
    greeter.recall(arrival(pub))
    assert voice.current() == known
    assert len(reads) == 1


async def test_descriptions_and_choices_are_translated_but_names_are_not(pub, monkeypatch):
    monkeypatch.setattr(locales, "nearest", {"fr": locales.PSEUDO}.get)
    tree = pub.bot.tree
    command = tree.get_command("play").get_command("shut-the-box")
    payload = await command.get_translated_payload(tree, CatalogueTranslator())
    options = {option["name"]: option for option in payload["options"]}
    assert not payload["name_localizations"]
    assert not options["tiles"].get("name_localizations")
    assert payload["description_localizations"] == {"fr": disguised(payload["description"])}
    assert options["tiles"]["description_localizations"] == {
        "fr": disguised("The size of the box.")
    }
    assert options["tiles"]["choices"][0]["name_localizations"] == {"fr": disguised("9 tiles")}
    assert options["variant"]["choices"][0]["name_localizations"] == {
        "fr": f"plain · {disguised('The plain game')}"
    }


async def test_a_changed_translation_is_sent_to_discord(pub, french, monkeypatch):  # noqa: F811
    async def restart_and_count_syncs():
        synced.reset_mock()
        await pub.restart()
        return synced.await_count

    synced = AsyncMock()
    monkeypatch.setattr("cogs.setup.CatalogueTranslator", CatalogueTranslator)
    monkeypatch.setattr("discord.app_commands.CommandTree.sync", synced)
    await pub.restart()
    assert await restart_and_count_syncs() == 0
    with (locales.FOLDER / "fr.po").open("a", encoding="utf-8") as catalogue:
        catalogue.write('\nmsgid "The size of the box."\nmsgstr "La taille."\n')
    locales.language.cache_clear()
    assert await restart_and_count_syncs() == 1
