"""Amounts of tokens, and other whole numbers, as people type them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.reading.vocabulary import Translate, folded, meanings
from rules.refusal import Refusal
from rules.text.messages import Code, Number, msg, msg_in
from rules.tokens import MOST_AT_ONCE

_SHARES = {
    Fraction(1): msg_in("typed: the whole wallet", "all, all in, all-in, allin, max, everything"),
    Fraction(1, 2): msg_in("typed: half of the wallet", "half"),
    Fraction(1, 4): msg_in("typed: a quarter of the wallet", "quarter"),
}
_MULTIPLES = {
    1: msg_in("typed: after an amount", "token, tokens"),
    1_000: msg_in("typed: thousands, as in 2k", "k, thousand"),
    1_000_000: msg_in("typed: millions, as in 1m", "m, million"),
}
_LONGEST = 40
_AMOUNT = re.compile(r"([-+]?)([0-9.,][0-9.,_' ]*)(?:e([0-9]))? ?(.*)")
_GROUPED = re.compile(r"[0-9]{1,3}([,_' ])[0-9]{3}(\1[0-9]{3})*|[0-9]{1,3}(\.[0-9]{3}){2,}")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


def read_amount(
    typed: str,
    *,
    wallet: int,
    most: int = MOST_AT_ONCE,
    names: Iterable[str] = (),
    translate: Translate = str,
) -> int:
    """Such as `250`, `1.5k`, `half`, `10%` or `all`. `names` are the server's for its tokens.

    A share of the wallet stops at `most`. Any other amount is for the caller to hold to it.
    """
    text = folded(typed).strip("$🪙 ")
    for name in filter(None, map(folded, names)):
        if text.endswith(name) and not name[-1].isdigit() and name not in ("k", "m", "%"):
            text = text.removesuffix(name).strip() or text
    share = meanings(_SHARES, translate).get(text)
    if text.endswith("%") and (percent := _number(text[:-1], translate)) is not None:
        share = percent / 100
    if share is not None and 0 < share <= 1:
        if (amount := min(int(wallet * share), most)) < 1:
            raise Refusal(
                msg("That comes to nothing: you have {has} in your wallet.", has=Number(wallet)),
                code="share-of-nothing",
            )
        return amount
    if len(text) > 1 and meanings(_MULTIPLES, translate).get(text, 1) > 1:
        text = f"1 {text}"  # many languages say "thousand" for "one thousand"
    number = _number(text, translate)
    if number is None or number.denominator != 1 or number < 1:
        raise Refusal(
            msg(
                "An amount must be a whole number from 1 to {most}. You can also type `2k`, "
                "`half`, `10%` or `all`.",
                most=Number(most),
            ),
            code="not-an-amount",
        )
    return int(number)


def read_whole_number(typed: str, translate: Translate = str) -> int:
    """It may be zero or below."""
    number = _number(folded(typed), translate)
    if number is None or number.denominator != 1:
        raise Refusal(msg("That must be a whole number, such as `42`."), code="not-a-whole-number")
    return int(number)


def _number(text: str, translate: Translate) -> Fraction | None:
    found = _AMOUNT.fullmatch(text.strip()) if len(text) <= _LONGEST else None
    if found is None:
        return None
    sign, figures, power, word = found[1], found[2].strip(), found[3], found[4]
    multiples = meanings(_MULTIPLES, translate)
    multiple: int = 10 ** int(power or 0)
    for part in [word] if word in multiples else word.split():
        if part not in multiples:
            return None
        multiple *= multiples[part]
    either = _EITHER.fullmatch(figures)
    # As a fraction, 1.500 tokens makes no sense, so it is thousands. 1.500k could be either.
    if either and multiple > 1:
        raise _thousands_or_fraction(figures, multiple)
    if either or _GROUPED.fullmatch(figures):
        value = Fraction(re.sub("[^0-9]", "", figures))
    elif _DECIMAL.fullmatch(figures) and (multiple > 1 or "," not in figures):
        value = Fraction(figures.replace(",", "."))
    else:
        return None
    return value * multiple * (-1 if sign == "-" else 1)


def _thousands_or_fraction(figures: str, multiple: int) -> Refusal:
    larger = int(re.sub("[^0-9]", "", figures)) * multiple
    return Refusal(
        msg(
            "That could mean {one} or {other}. Type the one that you mean.",
            one=Code(larger // 1_000),
            other=Code(larger),
        ),
        code="ambiguous-amount",
    )
