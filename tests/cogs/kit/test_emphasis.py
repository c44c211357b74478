import pytest

from cogs.kit.emphasis import secured
from cogs.kit.messenger import Notice
from tests.cogs.pseudo.markup import shows_its_signs


@pytest.mark.parametrize("words", ["**🥇 آنا · 12**", "آنا · **1,200?**", "~~(آنا)~~"])
def test_a_persian_notice_shows_no_markup(words):
    assert not shows_its_signs(Notice(words).to_send()["content"])


@pytest.mark.parametrize("words", ["**Ann?**, **🥇**", "`a**?b?**c`", r"a\*\*?b?\*\*c"])
def test_what_already_reads_well_is_left_alone(words):
    assert secured(words) == words


@pytest.mark.parametrize("words", ["**Ann", "**Ann?**ek", "\u2067**🥇 Ann**"])
def test_the_check_finds_signs_that_would_show(words):
    assert shows_its_signs(words)
