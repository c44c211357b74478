import pytest

from bot.reading.fixtures import read_fixtures, read_signs
from rules.refusal import Refusal

TWO = ["Rovers v United", "Wolves v Villa"]


def refusal(read, *typed):
    with pytest.raises(Refusal) as caught:
        read(*typed)
    return caught.value


@pytest.mark.parametrize(
    "shape",
    [
        *(f"{{home}} {word} {{away}}" for word in ["v", "v.", "vs", "vs.", "V", "VS", "-v-"]),
        *(f"{{home}}{mark}{{away}}" for mark in [" - ", " — ", " -- ", "–", "-", "\t", "\tv\t"]),
        *(f"{mark}{{home}} v {{away}}" for mark in ["{n}. ", "{n}.", "{n}) ", "- ", "•", "* "]),
        "{persian}. {home} - {away}",
        "{n} - {home} - {away}",
        "{n}\t{home}\t-\t{away}\t\t",
        "{home}\u00a0v\u00a0{away}\r\n\r",
        "**{home}** v **{away}**",
        "15:00 {home} v {away}",
        "15.00 - {home} - {away}",
        "{n}. Sat 16 Jan 3pm {home}-{away}",
        "Sat: {home} v {away}",
        "16/01/2027\t15:00\t{home}\t{away}",
        "2027-01-16\t{home}\t{away}",
        "{home} v {away} 7:45 PM",
        "{home} - {away} - 20h45",
        "{home} v {away} (Sat 12:30)",
        "{home} v {away}, Saturday 16 January, 15:00 GMT",
    ],
)
def test_fixtures_are_read_as_people_have_them(shape):
    typed = "\n".join(
        shape.format(n=n, persian="۰۱۲"[n], home=home, away=away)
        for n, home, away in [(1, "Rovers", "United"), (2, "Wolves", "Villa")]
    )
    assert read_fixtures(typed) == ("", TWO)
    assert read_fixtures(f"The Cup\n\n{typed}") == ("The Cup", TWO)


@pytest.mark.parametrize(
    ("typed", "fixtures"),
    [
        ("Saint-Étienne - Paris Saint-Germain", ["Saint-Étienne v Paris Saint-Germain"]),
        ("Saint-Étienne–Lyon", ["Saint-Étienne v Lyon"]),
        ("1. FC Köln v Schalke 04\n1. FC Union v 1860 München", None),
        ("1860 München v Mainz 05\n1899 Hoffenheim v Hannover 96", None),
        ("2. A - B\n3. 1. FC Köln - Mainz 05 15:30", ["A v B", "1. FC Köln v Mainz 05"]),
        ("Brighton - Hove v Leeds\nV Varen v Kobe", None),
        ("Leeds v Sheffield Wednesday 15:00", ["Leeds v Sheffield Wednesday"]),
        ("Wednesday - Leeds\nHull\tWednesday", ["Wednesday v Leeds", "Hull v Wednesday"]),
        ("Rovers v United, Wolves v Villa", TWO),
        ("1. Rovers - United; 2. Wolves - Villa", TWO),
        ("Home\tAway\nRovers\tUnited\nWolves\tVilla", TWO),
        ("Rovers v United\nSaturday 16th January\n---\nLate kick-off:\nWolves v Villa", TWO),
        (" \n", []),
    ],
)
def test_names_survive_and_only_headings_are_skipped(typed, fixtures):
    assert read_fixtures(typed) == ("", typed.split("\n") if fixtures is None else fixtures)


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("Premier League - Week 12\nRovers v United\nWolves v Villa", "Premier League - Week 12"),
        ("Premier League - Week 12\nRovers - United\nWolves - Villa", "Premier League - Week 12"),
        ("Cup - Last day\n1. Rovers - United\n2. Wolves - Villa", "Cup - Last day"),
        ("## **North v South:**\nRovers v United\nWolves v Villa", "North v South"),
        ("Semi-finals\nRovers v United\nWolves v Villa", "Semi-finals"),
        ("2. Bundesliga\n1. Rovers v United\n2. Wolves v Villa", "2. Bundesliga"),
        ("Saturday\n1. Rovers v United\nSunday\n2. Wolves v Villa", "Saturday"),
        ("Week 12: Rovers v United, Wolves v Villa", "Week 12"),
    ],
)
def test_a_first_line_that_is_no_fixture_is_the_heading(typed, heading):
    assert read_fixtures(typed) == (heading, TWO)


def test_the_typists_language_is_understood_as_well_as_english():
    words = {"v, vs, versus": "gegen, در برابر", "saturday, sat": "samstag"}
    typed = "Rovers gegen United\nSamstag\nWolves در برابر Villa\nA v B"
    assert read_fixtures(typed, lambda text: words.get(text, text)) == ("", [*TWO, "A v B"])


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *(
            (f"A v B\n\n{line}\nC v D", 3)
            for line in [
                "Rovers United",
                "Rovers v",
                "Rovers v United:",
                "Rovers v United v City",
                "Rovers - United - City",
                "Saint-Étienne-Lyon",
                "Rovers 2-1 United",
                "Cup - Round 3",
                "Semi-finals",
                "Rovers\tUnited\tWembley",
                "Rovers\tv\tUnited\tWembley",
                "12 de Octubre v",
                "12 October - 3 February",
                "- " * 2_000,
            ]
        ),
        ("Rovers v\nA v B\nC v D", 1),
        ("1. Rovers United\n2. A v B\n3. C v D", 1),
        ("Rovers - United\nA v B\nC v D", 1),
    ],
    ids=lambda each: str(each)[:40],
)
def test_any_other_line_is_named(typed, number):
    refused = refusal(read_fixtures, typed)
    assert (refused.code, refused.values["number"]) == ("not-a-fixture", number)


def test_a_line_that_is_named_stays_text():
    refused = refusal(read_fixtures, "A v B\n@every`one <@1> " + "z" * 100)
    assert refused.values["line"] == "`@everyone <@1> zzzzzzzzzzzzzzz`"


@pytest.mark.parametrize(
    ("typed", "fixtures", "signs"),
    [
        *((typed, 3, "1X2") for typed in ["1 X 2", "1x2", "1, X, 2", "۱ × ۲", "102", "1 n 2"]),
        *((typed, 3, "1X2") for typed in ["1-X-2", "１ｘ２", "1 х 2", "1️⃣❌2️⃣", "1\nX\n2"]),
        ("1 X 2 –", 4, "1X2-"),
        ("1-X-2", 5, "1-X-2"),
        ("1X2-1X2", 6, "1X21X2"),
        ("? . 2", 5, "..2.."),
        ("1?2", 3, "1.2"),
    ],
)
def test_signs_are_read_as_people_type_them(typed, fixtures, signs):
    assert read_signs(typed, fixtures) == signs


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((typed, "not-signs") for typed in ["", " , ", "1 3 2", "home", "1. X", "1.X.2"]),
        ("1 X 2 1 X", "too-many-signs"),
        ("1 X 2 - -", "too-many-signs"),
        ("1-X-2", "ambiguous-signs"),
        ("1-2", "ambiguous-signs"),
    ],
)
def test_other_signs_are_refused(typed, code):
    assert refusal(read_signs, typed, 4).code == code
