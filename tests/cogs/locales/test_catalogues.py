"""The catalogues that ship, and the checks on them."""

import pytest

from cogs import locales
from cogs.kit import translator
from cogs.locales import checks
from cogs.locales.template import TEMPLATE, extract, render
from tests.cogs.pseudo import room
from tests.wire import limits

TILES = ("One tile", "{count} tiles")


def test_the_template_is_not_stale():
    is_current = TEMPLATE.read_text("utf-8") == render(extract())
    assert is_current, "Some text has changed. Run `python -m cogs.locales`."


async def test_every_command_fits_in_every_language(pub, monkeypatch):
    async def translated(by):
        return [await each.get_translated_payload(tree, by) for each in tree.get_commands()]

    tree = pub.bot.tree
    limits.check_commands(await translated(translator.CatalogueTranslator(tree)))
    texts = set()
    monkeypatch.setattr(translator, "clip", lambda words, most: texts.add(words))
    await translated(translator.CatalogueTranslator())
    assert not [words for words in texts if len(words) > 100]


@pytest.mark.parametrize("code", locales.available()[1:])
def test_each_translation_keeps_the_values_code_and_markup_of_its_english(code):
    assert checks.report(locales.FOLDER / f"{code}.po", TEMPLATE).faults == []


@pytest.mark.rough
@pytest.mark.parametrize(
    ("sound", "broken", "roll"),
    [
        ('"Annuler"', '"Annuler', "Lancer"),
        ('msgstr "Annuler"', "", "Lancer"),
        ('msgstr "Annuler"', 'msgstr[x] "Annuler"', "Roll"),
        (" plural=", " plural=)", "Roll"),
        ("nplurals=", "nplurals=x", "Roll"),
    ],
)
async def test_a_broken_catalogue_shows_english(catalogue, sound, broken, roll):
    path = catalogue("fr", {"Cancel": "Annuler", "Roll": "Lancer"})
    path.write_text(path.read_text("utf-8").replace(sound, broken), "utf-8")
    await locales.read_all()
    french = locales.language("fr")
    assert [french.sentence(each, None) for each in ("Cancel", "Roll")] == ["Cancel", roll]


async def test_no_player_waits_for_a_catalogue_to_be_read(catalogue, pub):
    path = catalogue("fr", {"Cancel": "Annuler"})
    await pub.restart()
    path.write_text("")
    assert locales.language("fr").sentence("Cancel", None) == "Annuler"


@pytest.mark.parametrize(
    ("english", "forms", "fault"),
    [
        (["{who} won."], ["Gagné."], "lacks {who}"),
        (["{who} won."], ["{qui} gagne."], "only these values: {who}"),
        (["{who} won."], ["{who gagne."], "only these values"),
        (["Type `all`."], ["Tapez `tout`."], "its code"),
        (["For /daily."], ["Pour /quotidien."], "its commands"),
        (["**Won**"], ["Gagné"], "its markup"),
        (["### A\n- b"], ["### A\nb"], "its markup"),
        (["Won"], ["\u200fبرد"], "mark of direction"),
        (TILES, ["{count} clapets"], "needs 2"),
        (TILES, ["Un clapet", "Des clapets"], "lacks {count}"),
    ],
)
def test_a_fault_is_named(english, forms, fault):
    assert fault in " ".join(checks.faults(None, english, forms, 2))


def test_a_singular_may_have_its_number_or_not():
    for one in "Un clapet", "{count} clapet":
        assert not list(checks.faults(None, TILES, [one, "{count} clapets"], 2))


def test_the_report_counts_what_is_missing(catalogue):
    path = catalogue("fr", {"Nothing was erased.": "**Rien**", "Cancel": "Annuler", "Gone": "Ôté"})
    messages, missing, unused, faults = checks.report(path, TEMPLATE)
    assert (messages - missing, unused, len(faults)) == (2, 1, 1)


def test_a_screen_that_would_be_too_long_is_named(catalogue):
    catalogue("fr", {"Join {who}": "Rejoindre {who}"})
    said = (room.Said(None, "Join {who}"),)
    assert not room.faults([room.Place("button", 80, 75, said)], ["fr"])
    assert room.faults([room.Place("button", 80, 76, said)], ["fr"]) == [
        "fr: a button is 1 too long: 'Join {who}'"
    ]


def test_the_report_names_a_line_that_is_not_gettext(catalogue):
    path = catalogue("fr", {"Cancel": "Annuler"})
    path.write_text(path.read_text("utf-8").replace('msgstr "Annuler"', "Annuler"), "utf-8")
    assert checks.report(path, TEMPLATE).faults[0].startswith("Near line")
