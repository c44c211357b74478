import re
from functools import cache

import pytest

from cogs import locales
from cogs.kit.voice import ENGLISH, Voice, current, speaking, tr, tr_in, tr_n, translate, voice_for
from cogs.locales.template import Untranslatable, extract
from rules.text import messages as m

FRENCH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"

msgid "{who} wins {pot}."
msgstr "{pot} pour {who}."

msgid "{count} tile"
msgid_plural "{count} tiles"
msgstr[0] "{count} clapet"
msgstr[1] "{count} clapets"

msgid "token"
msgid_plural "tokens"
msgstr[0] "jeton"
msgstr[1] "jetons"

msgctxt "button"
msgid "Roll"
msgstr "Lancer"

msgctxt "ordinal of CLDR's kind 'one'"
msgid "{number}st"
msgstr "{number}er"

msgctxt "ordinal of CLDR's kind 'other'"
msgid "{number}th"
msgstr "{number}e"

#, fuzzy
msgid "Unsure"
msgstr "Incertain"

msgid "Broken {n}"
msgstr "Cassé {m}"

msgid "It is not your turn."
msgstr "Ce n'est pas votre tour."
"""


@pytest.fixture
def french(tmp_path, monkeypatch):
    def forget():
        for cached in (locales.available, locales.nearest, locales.language, voice_for):
            cached.cache_clear()

    (tmp_path / "fr.po").write_text(FRENCH, "utf-8")
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    # A cache of its own, so that the next test need not read the real catalogues again.
    monkeypatch.setattr(locales, "language", cache(locales.language.__wrapped__))
    forget()
    yield Voice("fr")
    forget()


@pytest.mark.rough
def test_a_catalogue_gives_the_sentences_and_cldr_the_grammar(french):
    with speaking(french):
        assert tr("{who} wins {pot}.", who="{pot}", pot=m.Tokens(2)) == "2 jetons pour {pot}."
        assert tr_n("{count} tile", "{count} tiles", 0) == "0 clapet"
        assert translate(m.msg_n("{count} tile", "{count} tiles", 1200)) == "1\u202f200 clapets"
        assert (tr_in("button", "Roll"), tr("Roll")) == ("Lancer", "Roll")
        assert translate(m.Listed(map(m.Ordinal, (1, 2, 21)), "or")) == "1er, 2e ou 21e"
        assert translate(m.Duration(7200)).split() == ["2", "heures"]
        assert translate(m.Percent(0.125, 1)).split() == ["12,5", "%"]
        assert translate(m.Number(1200.5, 2, grouped=False)) == "1200,50"
        assert (tr("Unsure"), tr("Broken {n}", n=1)) == ("Unsure", "Broken 1")
    assert current() is ENGLISH
    assert [locales.nearest(code) for code in ("fr", "en-GB", "ja")] == ["fr", "en", None]


def test_a_server_has_its_own_names_for_tokens():
    amounts = m.Listed([m.Tokens(1), m.Tokens(2, bold=True), m.TokenName(markup=False)])
    with speaking(Voice("en", "gold*", "golds*")):
        assert translate(amounts) == r"1 gold\*, **2** golds\* and golds*"


def test_the_pseudo_language_leaves_only_values_and_code():
    inner = m.Listed([m.msg("a tile"), m.Tokens(1), m.Duration(60), m.Ordinal(2), "Ann"])
    with speaking(Voice(locales.PSEUDO)):
        words = tr("Type `/play` for {things}, {{or}} not.", things=inner)
    assert re.findall("[A-Za-z]+", words) == ["play", "Ann"]


def _extracted(root, source):
    (root / "rules").mkdir()
    (root / "rules" / "a.py").write_text(source)
    return [(entry.context, entry.id) for entry in extract(root) if entry.id]


def test_nested_messages_are_extracted(tmp_path):
    found = _extracted(tmp_path, 'tr("A {b}", b=msg_n("c", "cs", 2, d=voice.tr_in("e", "f")))')
    assert found == [(None, "A {b}"), (None, ("c", "cs")), ("e", "f")]


@pytest.mark.parametrize("source", ['tr(f"{a}")', 'msg("{a}")', 'msg("{a:,}", a=1)', "tr(words)"])
def test_text_that_could_not_be_translated_is_named(tmp_path, source):
    with pytest.raises(Untranslatable, match=r"rules/a\.py:1"):
        _extracted(tmp_path, source)
