"""Amounts and whole numbers. After a line break comes the server's own name for its tokens."""

from bot.reading import amounts
from cogs.kit.voice import speaking, translate
from tests.fuzz.typist import attempt, in_english, typed, vocabulary

LONGEST = 6_000


def seeds():
    plain = ["250", "1.5k", "half", "10%", "all", "1,500", "1 000 000", "1.000.000", "2e3", "۱۲۳"]
    return in_english([*plain, "$5", "2 thousand tokens", "-40", "5 gold\ngold", "12.5 %"])


def words():
    return [*vocabulary(amounts), *"%$🪙.,_' e-+²½٫٬٪\n", "000", "1.500", "9" * 18, "e9", " m" * 6]


def read(data):
    voice, text = typed(data)
    text, _, name = text.partition("\n")
    wallet = (999, 0, 1, 10**9)[sum(data[:1]) // 64]
    with speaking(voice):
        amount = attempt(
            amounts.read_amount, text, wallet=wallet, names=[name], translate=translate
        )
        number = attempt(amounts.read_whole_number, text, translate)
    assert amount is None or (type(amount) is int and amount > 0)
    assert number is None or type(number) is int
    return (amount, number) != (None, None)
