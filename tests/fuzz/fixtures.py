"""Outcomes, a card's fixtures, and its picks."""

from bot.reading import fixtures, times
from bot.reading.outcomes import read_outcomes
from cogs.kit.voice import speaking, translate
from tests.fuzz.typist import attempt, in_english, typed, vocabulary

LONGEST = 6_000


def seeds():
    return in_english(
        [
            "Rovers v United\nWolves v Villa",
            "The Cup\n\n1. Sat 16 Jan 3pm Rovers-United\n2. Wolves - Villa (Sat 12:30)",
            "Week 12:\n- Rovers – United, Saturday 16 January, 15:00 GMT\nSunday\n- A vs. B",
            "Home\tAway\n16/01/2027\t15:00\tRovers\tUnited\nWolves\t-\tVilla",
            "Cup: Rovers v United; **Wolves** v Villa",
            "```\nSemi-finals\n• 12 de Octubre - 3 de Febrero\n• 1. FC Köln v Mainz 05\n```",
            '"Yes, of course", “No, never”, «Peut-être», 12" - 「七」',
            "1 X 2 - ?",
            "1-X-2",
            "1️⃣❌2️⃣ ..",
        ]
    )


def words():
    marks = [*'\n\t,;،؛，、；"“”„«»‹›‘’「」()[]|@:#•–—-×?.\u2028\x1c', " - ", "**", "```", "1. "]
    spaced = [f" {word} " for word in (*vocabulary(fixtures), *vocabulary(times))]
    return [*marks, *spaced, " 15:00 ", " 16/01 ", " 3pm ", "2027-01-16"]


def read(data):
    voice, text = typed(data)
    count = (5, 1, 3, 20)[sum(data[:1]) // 64]
    outcomes = read_outcomes(text)
    with speaking(voice):
        card = attempt(fixtures.read_fixtures, text, translate)
        signs = attempt(fixtures.read_signs, text, count)
    assert sum(map(len, outcomes)) <= len(text)
    assert card is None or all(" v " in each and "\n" not in each for each in card.fixtures)
    assert signs is None or (len(signs) == count and set(signs) <= set("1X2-."))
    return bool(outcomes[1:] or card or signs)
