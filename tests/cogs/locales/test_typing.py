"""Days, times and amounts as they are said in each language, read with the real catalogues."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from babel.messages.pofile import read_po

from bot.reading.amounts import read_amount
from bot.reading.times import read_day_and_time, read_moment, read_span
from cogs import locales
from cogs.kit.voice import Voice, speaking, translate
from rules.refusal import Refusal

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2027, 1, 15, 13, tzinfo=PARIS).timestamp()  # a Friday

MOMENTS = {
    "en": {
        "01-15 20:00": "at 20|at 20h|8 in the evening|8 at night",
        "01-16 01:00": "1 at night",
        "01-16 09:00": "20h|9 am saturday",
        "01-16 20:00": "saturday 16 january 8pm",
        "03-14 20:00": "mar 14 8pm",
    },
    "es": {
        "01-15 15:00": "2 horas|dentro de 2 horas|hoy a las 3 de la tarde",
        "01-15 20:00": "a las 20|a las 20 horas|a las 20h|esta noche a las 8",
        "01-16 02:00": "a las 2 de la noche",
        "01-16 09:00": "mañana a las 9 de la mañana|mañana por la mañana a las 9",
        "01-16 20:00": "sábado a las 8 de la tarde|el sábado 16 de enero a las 20:00",
        "01-19 20:00": "mar 20:00|mar. 20|martes a las 8 p. m.",
        "03-14 20:00": "14 mar 20:00|el 14 de marzo a las 20:00",
    },
    "pt-BR": {
        "01-15 15:00": "2 horas|daqui a 2 horas|em 2h",
        "01-15 20:00": "às 20h|às 20 horas|hoje à noite às 8",
        "01-16 12:00": "amanhã ao meio-dia",
        "01-16 20:00": "sábado às 8 da noite|amanhã às 20h|sábado à noite às 20h",
        "01-18 20:30": "segunda-feira às 20h30|na segunda 20:30",
        "03-01 20:00": "1º de março às 20h",
    },
    "fr": {
        "01-15 14:00": "dans une heure|1 heure",
        "01-15 20:30": "à 20h30|ce soir 20h30|aujourd'hui à 20 heures 30",
        "01-16 09:00": "dans 20h|demain matin à 9h",
        "01-16 20:00": "samedi à 20 heures|samedi soir 20h|demain à 8 heures du soir",
        "01-16 20:30": "demain 20h30|demain à 20 h 30",
        "03-01 20:00": "le 1er mars à 20h|lundi 1er mars 20h",
    },
    "de": {
        "01-15 15:00": "in 2 Stunden|2 Std.",
        "01-15 20:00": "20 Uhr|um 20 Uhr|heute Abend um 8",
        "01-16 09:00": "morgen früh um 9|9am saturday|morgen 9 am",
        "01-16 20:00": "am Samstag um 20 Uhr|20:00 am Samstag|Samstag Abend um 20 Uhr",
        "03-14 20:00": "am 14. März um 20 Uhr|14.03. 20 Uhr|So., 14.03.2027 20:00",
    },
    "eu": {
        "01-15 15:00": "2 ordu|2 ordu barru",
        "01-15 20:00": "20etan|gaur gauean 8etan|gaur arratsaldeko 8etan",
        "01-16 09:30": "bihar goizeko 9:30ean",
        "01-16 20:00": "bihar 20:00etan|larunbatean arratsaldeko 8etan",
        "03-14 20:00": "martxoaren 14an 20:00etan",
    },
    "fa": {
        "01-15 14:00": "یک ساعت دیگه|۱ ساعت",
        "01-15 14:30": "۱ ساعت و ۳۰ دقیقه",
        "01-15 20:00": "ساعت ۲۰|امشب ساعت ۸|ساعت ۸ شب",
        "01-16 20:00": "فردا ساعت ۸ شب|فردا شب ساعت ۸|شنبه ساعت ۲۰:۰۰",
        "01-17 20:00": "یک شنبه ساعت ۸ شب|یکشنبه ۲۰:۰۰|ساعت ۲۰ يك شنبه",
        "03-14 20:00": "۱۴ مارس ساعت ۲۰",
    },
}


@pytest.mark.parametrize("language", MOMENTS)
def test_moments(language):
    with speaking(Voice(language)):
        for expected, forms in MOMENTS[language].items():
            for typed in forms.split("|"):
                found = datetime.fromtimestamp(read_moment(typed, PARIS, NOW, translate), PARIS)
                assert f"{found:%m-%d %H:%M}" == expected, typed


@pytest.mark.parametrize(
    ("language", "day", "hour"),
    [
        ("es", "el domingo", "a las 8 de la tarde"),
        ("pt-BR", "no domingo", "20 horas"),
        ("fr", "dimanche", "20 heures"),
        ("de", "am Sonntag", "20 Uhr"),
        ("eu", "igandean", "gaueko 8etan"),
        ("fa", "یک شنبه", "ساعت ۸ شب"),
    ],
)
def test_a_day_and_a_time(language, day, hour):
    with speaking(Voice(language)):
        found = read_day_and_time(day, hour, PARIS, NOW, translate)
    assert found == (datetime(2027, 1, 17, 20), False)


@pytest.mark.parametrize(
    ("language", "typed", "code"),
    [
        ("en", "12 in the evening", "ambiguous-time"),
        ("en", "monday 16 january 8pm", "not-a-moment"),
        ("es", "14 mar", "day-without-time"),
        ("es", "mar 14 20:00", "not-a-moment"),
        ("pt-BR", "sábado às 8 horas", "ambiguous-time"),
        ("pt-BR", "sábado às 2 da noite", "ambiguous-time"),
        ("fr", "20h", "ambiguous-time"),
        ("de", "8:30 am Samstag", "ambiguous-time"),
        ("fa", "ساعت ۸", "ambiguous-time"),
        ("fa", "یک شنبه", "day-without-time"),
    ],
)
def test_what_is_unclear_is_not_guessed(language, typed, code):
    with speaking(Voice(language)), pytest.raises(Refusal) as refused:
        read_moment(typed, PARIS, NOW, translate)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("es", "mitad|todo|mil|1.500 monedas|1,5 mil"),
        ("pt-BR", "metade|tudo|mil|1.500 fichas|1,5 mil"),
        ("fr", "la moitié|tapis|mille|1\N{NARROW NO-BREAK SPACE}500 jetons|1,5k"),
        ("de", "die Hälfte|alles|tausend|1.500 Chips|1,5 Tsd"),
        ("eu", "erdia|dena|mila|1.500 txanpon|1,5 mila"),
        ("fa", "نصف|همه|هزار|۱٬۵۰۰ ژتون|۱٫۵ هزار"),
    ],
)
def test_amounts(language, forms):
    with speaking(Voice(language)):
        read = [read_amount(typed, wallet=50, translate=translate) for typed in forms.split("|")]
    assert read == [25, 50, 1_000, 1_500, 1_500]


def moment(typed):
    return f"{datetime.fromtimestamp(read_moment(typed, PARIS, NOW, translate), PARIS):%m-%d %H:%M}"


def offered(read, *typed):
    """What a refusal suggests typing, apart from the name of the option."""
    with pytest.raises(Refusal) as refused:
        read(*typed)
    quoted = re.findall("`(.*?)`", translate(refused.value.message))
    return [each for each in quoted if each not in ("day", "time")]


def night(day, hour):
    return read_day_and_time(day, hour, PARIS, NOW, translate).at


SAID = {
    "en": "saturday midnight|today at midnight|day after tomorrow 6p|in 2 days at 6pm|"
    "next saturday 8pm|next monday 8pm",
    "es": "el sábado a las 12 de la noche|hoy a medianoche|pasado mañana a las 18|"
    "dentro de 2 días a las 18:00|el sábado que viene a las 20|el próximo lunes a las 20",
    "pt-BR": "sábado à meia-noite|hoje à meia-noite|depois de amanhã às 18h|daqui a 2 dias às 18h|"
    "sábado que vem às 20h|na próxima segunda às 20h",
    "fr": "samedi soir à minuit|aujourd'hui à minuit|après-demain à 18h|dans 2 jours à 18h|"
    "samedi prochain à 20h|lundi prochain 20h",
    "de": "Samstag um Mitternacht|heute 24 Uhr|übermorgen 18 Uhr|in 2 Tagen um 18 Uhr|"
    "nächsten Samstag 20 Uhr|nächste Woche Montag 20 Uhr",
    "eu": "larunbatean gauerdian|gaur gauerdian|etzi 18:00etan|2 egun barru 18:00etan|"
    "datorren larunbatean 20:00etan|hurrengo astelehenean 20etan",
    "fa": "شنبه نیمه‌شب|امروز ساعت ۱۲ شب|پس‌فردا ساعت ۶ عصر|۲ روز دیگه ساعت ۱۸|"
    "شنبه بعد ساعت ۲۰|دوشنبه آینده ساعت ۸ شب",
}


@pytest.mark.parametrize("language", locales.available())
def test_midnight_ends_its_day_and_later_days_are_read_or_asked_about(language):
    *plain, next_saturday, next_monday = SAID[language].split("|")
    with speaking(Voice(language)):
        assert [*map(moment, plain)] == ["01-17 00:00", "01-16 00:00", "01-17 18:00", "01-17 18:00"]
        assert [*map(moment, offered(moment, next_saturday))] == ["01-16 20:00", "01-23 20:00"]
        assert moment(next_monday) == "01-18 20:00"


@pytest.mark.parametrize("language", locales.available())
def test_whatever_a_refusal_suggests_can_be_read_and_is_in_the_language(language):
    unclear = ("?", "20", "2030", "1h30", "at 8", "tomorrow 8:30", "saturday 12", "14/3 at 8")
    with speaking(Voice(language)):
        moments = [each for typed in unclear for each in offered(moment, typed)]
        spans = [each for typed in ("?", "5") for each in offered(read_span, typed, translate)]
        days, clocks = offered(night, "?", "20:00"), offered(night, "monday", "?")
        assert all(map(moment, moments + offered(moment, days[-1])))
        assert all(read_span(each, translate) for each in spans)
        assert all(night(day, clock) for day in days for clock in clocks)
    english = re.search("pm|hours|day|tomorrow|night|march", str([moments, spans, days, clocks]))
    assert bool(english) == (language == "en")


@pytest.mark.parametrize("language", locales.available()[1:])
def test_the_examples_in_the_descriptions_of_options_can_be_read(language):
    with (locales.FOLDER / f"{language}.po").open("rb") as file:
        wanted = re.compile("such as (10m|8pm|20:00)", re.IGNORECASE)
        described = [each.string for each in read_po(file) if wanted.search(str(each.id))]
    assert len(described) >= 4
    for words in described:
        listed = re.search(r"(?i)(?:etwa|como|comme|exemple|adibidez|مثل) (.*?)\.( |$)", words)[1]
        with speaking(Voice(language)):
            assert all(map(moment, re.split("[,،] | (?:oder|o|ou|edo|یا) ", listed)))
