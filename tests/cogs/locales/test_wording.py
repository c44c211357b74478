"""Direction, length and what people type."""

from zoneinfo import ZoneInfo

from discord import ui

from bot.reading.amounts import read_amount
from bot.reading.times import read_moment
from cogs.kit.fitting import fit
from cogs.kit.messenger import Notice
from cogs.kit.screen import Screen, button, menu, picture, rows
from cogs.kit.voice import Voice, speaking, tr, translate
from rules.text.messages import Duration, Listed, Number
from tests.pub import NOON
from tests.wire import limits
from tests.wire.messages import walk

MARKS = str.maketrans("\u2067\u2066\u2068\u2069", "«<[]", "\u200f")


def parts(screen):
    return list(walk(screen.view.to_components()))


def test_persian_runs_leftwards_around_what_keeps_its_order(catalogue):
    catalogue("fa", {"{who} shut {tiles}: `/{how}`": "{who} بست {tiles}: `/{how}`"})
    with speaking(Voice("fa", "pint", "pints")):
        line = tr("{who} shut {tiles}: `/{how}`", who="Ann!", tiles="3 5", how="play")
        screen = Screen(
            f"### {line}\n- 👉 امتیاز 3 + 4 · −5 <t:1:R>\n```\nعقب 1 2\n```",
            *rows([button("3 + 4", "a"), button("بستن 3 + 4", "b")]),
        )
        assert translate(Listed([Duration(120), Number(1200)])) == "2 دقیقه و 1,200"
    text, _, plain, worded = parts(screen)
    assert text["content"].translate(MARKS).splitlines() == [
        "### «[Ann!] بست [3 5]: <`/play`]]",
        "- «👈 امتیاز <3 + 4] · <−5] [<t:1:R>]]",
        "```",
        "«عقب] 1 2",
        "```",
    ]
    assert (plain["label"], worded["label"].translate(MARKS)) == ("3 + 4", "«بستن <3 + 4]]")


def test_a_notice_runs_as_its_own_words_do():
    english = "\u2068سارا\u2069 won."
    assert Notice(english).to_send()["content"] == english
    assert Notice("<@1> نوبت").to_send()["content"].translate(MARKS) == "«[<@1>] نوبت]"


def test_a_translation_that_is_too_long_is_clipped(catalogue):
    for code, long in ("fr", "mot " * 700), ("fa", "تاس " * 700):
        catalogue(code, {})
        form = ui.Modal(title=long, custom_id="form")
        box = ui.TextInput(custom_id="box", placeholder=long)
        form.add_item(ui.Label(text=long, description=long, component=box))
        with speaking(Voice(code)):
            controls = *rows([button(long, "a")]), menu(long, {"b": long}, "c")
            screen = Screen(long, long, picture("a.png", long), *controls, accent=1)
            fit(form)
        limits.check_components(parts(screen))
        limits.check_modal(form.to_dict())
        assert len(box.placeholder) <= 100
        assert 3_900 < sum(len(part.get("content", "")) for part in parts(screen)) <= 4_000


def test_days_times_and_amounts_are_typed_in_the_language(catalogue):
    words = {
        ("typed: half of the wallet", "half"): "نصف، نیم",
        ("typed: thousands, as in 2k", "k, thousand"): "هزار",
        ("typed: a day", "tomorrow, tmrw"): "فردا",
        ("typed: after a time at night", "at night"): "شب",
    }
    catalogue("fa", words)
    with speaking(Voice("fa")):
        amounts = [read_amount(t, wallet=50, translate=translate) for t in ("نیم", "۲ هزار", "all")]
        assert amounts == [25, 2_000, 50]
        assert read_moment("فردا ۸ شب", ZoneInfo("UTC"), NOON, translate) == NOON + 32 * 3_600
