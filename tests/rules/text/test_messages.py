import copy
import doctest
import pickle

import pytest

from bot.limits import Busy
from cogs.kit.presses import UnknownPress
from rules.refusal import Refusal, Stale
from rules.text import messages as m
from storage.ledger import TooFew

PHRASES = [
    (m.msg("{who} has {{{n}}}.", who="{x}", n=1200), "{x} has {1200}."),
    (m.msg_n("{count} tile", "{count} tiles", 1), "1 tile"),
    (m.msg_n("{count} tile", "{count} tiles", 1200), "1,200 tiles"),
    (m.msg_in("button", "Roll"), "Roll"),
    (m.Number(1200), "1,200"),
    (m.Number(1200, grouped=False), "1200"),
    (m.Number(-2.5, 2, signed=True), "−2.50"),
    (m.Percent(0.125, 1), "12.5%"),
    (m.Listed(map(m.Ordinal, (1, 12, 22, 103, 111))), "1st, 12th, 22nd, 103rd and 111th"),
    (m.Listed([m.Duration(120), m.Duration(90)], "or"), "2 minutes or 90 seconds"),
    (m.Joined(" · ", [m.Tokens(1), None, m.Tokens(1200, bold=True)]), "1 token · **1,200** tokens"),
    (m.Bold(m.TokenName()), "**tokens**"),
    (m.Joined(" ", [m.Code("a"), m.Channel(1), m.User(2), m.Role(3)]), "`a` <#1> <@2> <@&3>"),
    (m.Moment(9.6), "<t:10:R>"),
    (m.Link(1, 2, 3), "https://discord.com/channels/1/2/3"),
]


def test_the_examples_run():
    assert doctest.testmod(m) == (0, 4)


@pytest.mark.parametrize(("phrase", "english"), PHRASES)
def test_a_phrase_is_its_english_and_survives_copying(phrase, english):
    for twin in (phrase, pickle.loads(pickle.dumps(phrase)), copy.deepcopy(phrase)):
        assert twin == twin.worded(m.Wording()) == english
        assert (type(twin), vars(twin)) == (type(phrase), vars(phrase))


def test_a_refusal_has_a_code_and_values():
    refusal = Refusal(m.msg("At most {most}.", most=5), code="too-many")
    assert (str(refusal), refusal.code, refusal.values) == ("At most 5.", "too-many", {"most": 5})
    assert (Refusal("No.").code, Refusal("No.").values, Stale().code) == ("refused", {}, "stale")


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal("No."),
        Refusal(m.msg("{n}.", n=m.Tokens(2)), code="n"),
        Stale(),
        Busy(),
        UnknownPress(),
        TooFew(1, 2),
    ],
)
def test_a_refusal_pickles(refusal):
    twin = pickle.loads(pickle.dumps(refusal))
    assert (type(twin), str(twin), vars(twin)) == (type(refusal), str(refusal), vars(refusal))
    assert (twin.code, twin.values) == (refusal.code, refusal.values)
