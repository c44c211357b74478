"""Who is spoken to in which language."""

import pytest

from bot import audit
from cogs.kit.audience import Audience
from cogs.kit.translator import CatalogueTranslator
from cogs.locales.catalogue import Catalogue
from rules.games.shut_the_box.rules import FOUR_SIDED
from tests import acting
from tests.wire import limits

NO_TABLE = "There is no table in this channel. `/play` opens one."
CODES = ("es", "eu", "fr")


@pytest.fixture(autouse=True)
def _languages(catalogue):
    for code in CODES:
        words = (NO_TABLE, ("button", "Resign"), "You · {score}", "This server's language")
        catalogue(code, {w: f"{code}: {w[1] if isinstance(w, tuple) else w}" for w in words})


async def heard(pub, user):
    answer = await pub.slash(user, "table show", pub.world.channel())
    return answer.text.removesuffix(NO_TABLE).strip(": ") or "en"


def resign_button(pub):
    return next(label for label in acting.labels(pub.table()) if "Resign" in label)


async def test_a_players_choice_beats_their_discord_which_beats_the_server(pub, mod):
    pub.bob.locale, pub.cid.locale = "es-419", "ja"
    assert await heard(pub, pub.cid) == "en"
    await pub.slash(mod, "admin settings", language="fr")
    assert [await heard(pub, user) for user in (pub.ann, pub.bob, pub.cid)] == ["en", "es", "fr"]
    settings = await pub.slash(pub.bob, "me settings", language="eu")
    assert await heard(pub, pub.bob) == "eu"
    await pub.restart()
    assert await heard(pub, pub.bob) == "eu"
    await acting.choose(pub.world, pub.bob, settings, "My language in Discord")
    assert await heard(pub, pub.bob) == "es"


async def test_erasure_forgets_the_language(pub):
    await pub.slash(pub.ann, "me settings", language="eu")
    await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), "Erase my data")
    assert await heard(pub, pub.ann) == "en"


async def test_a_table_changes_language_in_mid_game(pub, mod):
    pub.ann.locale = pub.here.guild.locale = "es-ES"
    await pub.game("shut-the-box", pub.ann, pub.bob, ante=5)
    await pub.finish(pub.ann, pub.bob, moves=1)
    before = [button.custom_id for button in pub.table().buttons]
    assert resign_button(pub) == "Resign"
    for language, label in ("eu", "eu: Resign"), ("auto", "es: Resign"):
        await pub.slash(mod, "admin settings", language=language)
        await pub.wait()
        assert resign_button(pub) == label
    assert [button.custom_id for button in pub.table().buttons] == before
    pub.here.guild.locale = "fr"
    await pub.slash(pub.ann, "table show")
    assert resign_button(pub) == "fr: Resign"
    assert acting.is_over(await pub.finish(pub.ann, pub.bob))
    assert await audit.problems(pub.database) == []


async def test_auto_is_the_moderators_language_where_the_server_is_no_community(pub, mod):
    await pub.game("shut-the-box", pub.ann, pub.bob)
    for mod.locale, label in ("es-419", "es: Resign"), ("fr", "fr: Resign"):
        answer = await pub.slash(mod, "admin settings", language="auto")
        assert "so `auto` takes yours" in answer.text
        await pub.slash(pub.ann, "table show")
        assert resign_button(pub) == label
    assert "already so" in (await pub.slash(mod, "admin settings", language="auto")).text
    pub.here.guild.community = True
    await pub.restart()
    await pub.slash(pub.ann, "table show")
    assert resign_button(pub) == "Resign"


async def test_the_welcome_says_whose_language_auto_takes(pub, mod):
    channel, mod.locale = pub.world.guild(system_channel=True).system_channel, "fr"
    await pub.world.until(channel.history)
    (welcome,) = channel.history()
    action = await pub.world.select(mod, welcome, "auto")
    await pub.idle()
    assert "fr: This server's language" in welcome.selects[0]["placeholder"]
    assert action.followups[0].ephemeral and "so `auto` takes yours" in action.followups[0].text


async def test_auto_from_1_1_takes_its_choosers_language_when_they_are_next_seen(pub, mod):
    await pub.slash(mod, "admin settings", language="auto")
    await pub.configure(language="auto", discord_locale="en-US")
    other = pub.world.user("Other", mod.permissions, locale="es-ES")
    mod.locale, pub.cid.locale = "fr", "ja"
    for visitor, language in (other, "en"), (mod, "fr"), (other, "fr"):
        await pub.slash(visitor, "balance")
        assert await heard(pub, pub.cid) == language


async def test_a_private_board_is_its_players_with_no_read_even_after_a_restart(pub, monkeypatch):
    await pub.slash(pub.ann, "me settings", language="eu")
    table = await pub.game("shut-the-box", pub.ann, pub.bob, variant=FOUR_SIDED)
    boards = [await pub.press(user, table, "My board") for user in (pub.ann, pub.bob)]
    assert ["eu: You" in board.text for board in boards] == [True, False]
    await pub.restart()
    monkeypatch.setattr(Audience, "_read", None)
    await pub.press(pub.ann, boards[0], acting.sensible_move(boards[0]).label)
    assert boards[0].edits and "eu: You" in boards[0].text


async def test_the_welcome_lets_a_moderator_choose(pub, mod):
    channel = pub.world.guild("New", system_channel=True).system_channel
    await pub.world.until(channel.history)
    (welcome,) = channel.history()
    refused = await acting.choose(pub.world, pub.ann, welcome, "Named eu")
    assert "A moderator chooses" in refused.message.text
    await acting.choose(pub.world, mod, welcome, "Named eu")
    assert welcome.selects[0]["placeholder"] == "🌐 eu: This server's language"
    assert "`language` `eu`" in (await pub.slash(mod, "admin settings", channel)).text


async def test_commands_fit_however_long_their_translations(pub, monkeypatch):
    monkeypatch.setattr(Catalogue, "sentence", lambda _, text, context: text + " mot" * 30)
    tree, translator = pub.bot.tree, CatalogueTranslator(pub.bot.tree)
    payloads = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    limits.check_commands(payloads)
    assert max(limits.command_size(each) for each in payloads if each["type"] == 1) > 7_000


async def test_a_start_with_nothing_to_sync_reads_no_catalogue(pub, monkeypatch):
    monkeypatch.setattr("cogs.setup.CatalogueTranslator", CatalogueTranslator)
    await pub.restart()
    monkeypatch.setattr(CatalogueTranslator, "translate", None)
    await pub.restart()
    assert await heard(pub, pub.ann) == "en"
