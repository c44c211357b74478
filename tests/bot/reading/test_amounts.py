import pytest

from bot.reading.amounts import read_amount, read_whole_number
from rules.refusal import Refusal

READ = {
    250: ["250", " 250 ", "+250", "250 tokens", "$250", "250🪙", "250 pints", "250.0", "２５０"],
    100: ["۱۰۰", "١٠٠", "\u200f100", "1e2", ".1k"],
    1_000: ["1k", "1K", "1 k", "1,000", "1.000", "1 000", "1\u202f000", "1_000", "1'000", "۱٬۰۰۰"],
    1_500: ["1.5k", "1,5k", "۱٫۵k", "1.5k tokens", "1.500"],
    1_000_000: ["1m", "1 million", "1,000,000", "1.000.000"],
    801: ["all", "ALL", "all in", "max", "100%"],
    400: ["half", "50%", "۵۰٪"],
    200: ["quarter", "25 %"],
}


def test_amounts_are_read_as_people_mean_them():
    for amount, forms in READ.items():
        for typed in forms:
            assert read_amount(typed, wallet=801, names=["pints", "pint"]) == amount, typed


def test_a_share_stops_at_the_most_but_a_number_is_left_to_the_caller():
    assert [read_amount(typed, wallet=900, most=50) for typed in ("all", "70")] == [50, 70]


def test_what_is_no_amount_is_refused():
    for typed in ("", "lots", "0", "-5", "2.5", "1,00", "12 34", "1.2345k", "101%", "0%", "k",
                  "1kk k x", "9" * 5_000, "1e99", "10²", "nan", "<@1>"):  # fmt: skip
        with pytest.raises(Refusal) as refusal:
            read_amount(typed, wallet=500)
        assert refusal.value.code == "not-an-amount", typed


def test_two_meanings_are_named():
    with pytest.raises(Refusal, match="`1500` or `1500000`"):
        read_amount("1.500k", wallet=500)


def test_all_of_an_empty_wallet_says_so():
    with pytest.raises(Refusal, match="you have 0"):
        read_amount("all", wallet=0)


def test_the_typists_language_is_read_beside_english():
    def spanish(words):
        return {"half": "mitad", "k, thousand": "mil"}.get(words, words)

    typed = ("Mitad", "half", "2 mil", "2k")
    assert [read_amount(t, wallet=10, translate=spanish) for t in typed] == [5, 5, 2_000, 2_000]


def test_a_guess_may_be_zero_or_below():
    assert [read_whole_number(typed) for typed in ("0", "−3", "۴۲", "2k")] == [0, -3, 42, 2_000]
    with pytest.raises(Refusal, match="whole number"):
        read_whole_number("half")
