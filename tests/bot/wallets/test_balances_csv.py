import json
from random import Random

import pytest

from bot.wallets import balances_csv, sheets
from rules.refusal import Refusal

A, B, C = 215_738_492_017_364_993, 1_098_765_432_109_876_225, 80_351_110_224_678_913
WANTED = {A: 1500, B: 0, C: 1_234_567}
PLAIN = f"user_id,balance\n{A},1500\n{B},0\n{C},1234567\n"


def read(text, *ticked):
    """Unless columns are ticked, the file must leave no choice."""
    table = balances_csv.survey(text if isinstance(text, bytes) else text.encode())
    (ids,) = table.ids
    columns = [table.header.cells.index(heading) for heading in ticked]
    assert set(columns) <= set(table.amounts) if ticked else len(table.amounts) == 1
    return balances_csv.read(table, ids, columns or table.amounts)


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refused.value


@pytest.mark.parametrize(
    "text",
    [
        f"{A},1500\n{B},0\n{C},1234567",
        f"{A} 1500\r{B} 0\r{C} 1234567\r",
        f"sep=;\r\nGuthaben;Nutzer\r\n1.500,00;{A}\r\n0,00;{B}\r\n1.234.567,00;{C}\r\n",
        f"Tokens, 2027\n\nName\tDiscord ID\tCoins\nAnn\t{A}\t1,500\nB7\t{B}\t0\n\t{C}\t1 234 567",
        f"Server,{B}\nid,amount\n{A},1500\n,\n{B},0\nid,amount\n{C},1234567\nTotal,1236067\n",
        f"Nutzer;Guthaben\n{A};1500\n{B};0\n{C};1234567\nSumme;1.236.067",
        f"{A},۱۵۰۰\n{B},۰\n\u200f{C},۱٬۲۳۴٬۵۶۷",
        json.dumps(WANTED),
        f"```json\n// exported\n{json.dumps(WANTED)}\n```",
        json.dumps({"guild": B, "page": 1, "users": WANTED}, indent=2),
        json.dumps({user: {"coins": float(n), "roles": [A, B]} for user, n in WANTED.items()}),
        json.dumps([{"id": str(user), "name": "Ann", "coins": n} for user, n in WANTED.items()]),
        json.dumps({"id": dict(enumerate(WANTED)), "coins": dict(enumerate(WANTED.values()))}),
        "\r\n".join(json.dumps({"id": user, "coins": n}) for user, n in WANTED.items()),
        f"guildId|userId|money\n{B}|{A}|$1,500.00\n{B}|{B}|$0.00\n{B}|{C}|$1,234,567.00",
        f"{B},{A},1500\n{B},{B},0\n{B},{C},1234567",
        f'# a note\n\'{A},🪙 1500\n<@!{B}>,0\n"=""{C}""",1234567\nMade by a bot\n',
        f"{A}.0,1500.0\n{B}.0,0.0\n{C}.0,1234567.0",
        f"{A},1500.000\n{B},0.000\n{C},1234567.000",
    ],
)
def test_however_it_is_laid_out_the_balances_are_the_same(text):
    found = read(text.encode())
    assert found.amounts == WANTED and not found.doubtful
    assert found.fingerprint == read(PLAIN.encode()).fingerprint


def test_the_hash_of_an_import_is_the_one_that_1_1_stored():
    assert read(PLAIN).fingerprint == "79892757c1233b9e8af949fce5865b9c"


def test_the_ticked_columns_are_added_up():
    text = f'rank,id,cash,bank,total\n1,{A},1,1499,"1,500"\n2,{B},-5,5,0\n3,{C},1234567,,1234567'
    assert read(text, "total").amounts == read(text, "cash", "bank").amounts == WANTED


def test_amounts_that_json_keeps_apart_are_columns_of_one_table():
    text = json.dumps({"cash": {A: 1000, B: 0}, "bank": {C: 1_234_567, A: 500}})
    assert read(text, "cash", "bank").amounts == WANTED


def test_the_members_are_found_among_the_settings_of_a_red_bank():
    members = {user: {"name": "Ann", "balance": n, "created_at": 17} for user, n in WANTED.items()}
    bank = {"GLOBAL": {"schema_version": 1}, "GUILD": {B: {"default_balance": 100}}}
    text = json.dumps({"384734293238749": bank | {"MEMBER": {B: members}}})
    assert read(text, "MEMBER.balance").amounts == WANTED


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иван Мария Пётр Я"),
        ("cp1256", "علي مريم پريسا ژاله"),
        ("cp932", "太郎 さくら ソウタ 表"),
        ("cp1252", "José Zoë Müller"),
        ("cp1250", "Łukasz Žofie"),
        ("cp1253", "Νίκος Άννα"),
        ("cp1254", "Çağrı Işık"),
        ("cp1255", "דוד שרה"),
        ("cp1257", "Jānis Žydrūnė"),
        ("cp1258", "Đô Hương"),
        ("cp874", "สมชาย มาลี"),
        ("cp936", "张伟 王芳"),
        ("cp949", "민준 서연"),
        ("cp950", "許功蓋 王芳"),
        *(
            (f"utf-{n}", "Ann ꧁༒☬ 🎲 ░▒▓ 太郎")
            for n in ("8", "8-sig", "16", "16-be", "16-le", "32")
        ),
    ],
)
def test_any_encoding(encoding, names):
    rng = Random(1)
    for separator, count in zip(",;\t|,", (1, 2, 3, 5, 40), strict=True):
        wanted = {A + 7 * n: rng.randrange(5_000) for n in range(count)}
        rows = ([rng.choice(names.split()), user, n] for user, n in wanted.items())
        text = "".join(separator.join(map(str, row)) + "\r\n" for row in rows)
        assert read(text.encode(encoding)).amounts == wanted, text


@pytest.mark.parametrize("amount", ["£1500", "1.500 €", "€1500", "¥1500", "1\xa0500,00\xa0€"])
@pytest.mark.parametrize("name", ["Ann", "José", "Müller"])
def test_currency_signs_as_a_western_windows_saves_them(name, amount):
    assert read(f"{name};{A};{amount}\r\n".encode("cp1252")).amounts == {A: 1500}


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("2.15738E+17,5", "Row 3: a spreadsheet has rounded the id `2.15738E+17`"),
        ("2.157384920173650e+17,5", "Row 3: a spreadsheet has rounded"),
        ("Bob,5", "Row 3: `Bob` is not a Discord id"),
        ("9999999999999999999,5", "Row 3: `9999999999999999999` is not a Discord id"),
        (",5", "Row 3 has no id"),
        (f"{A},5", "Row 3 has the same id as row 2"),
        (f"{B},", "Row 3 has no amount"),
        (f"{B},1,500", "Row 3 has more columns"),
        (f'{B},"5', "Row 3: a quotation mark is never closed"),
        *(
            (f"{B},{bad}", "Row 3: `")
            for bad in ("-5", "–5", "2.5", "1.500E+03", "Infinity", "1000000001", "`@x`")
        ),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_read(row, words):
    assert words in str(refusal_of(f"id,amount\n{A},1\n{row}\n{C},2\n"))


def test_a_bad_first_row_is_not_taken_for_headings():
    assert "Row 1: `Ann`" in str(refusal_of(f"Ann,5\n{B},1\n"))


def test_an_id_that_ends_as_a_rounded_one_does_is_doubted():
    assert read(f"{A},1\n215738492017364000,2".encode()).doubtful == {215738492017364000: 2}
    assert [*read(f"{A}.0,1\n215738492017364992.0,2".encode()).doubtful.values()] == [2]
    assert len(read(b"215738492017365120,1\n1098765432109876200,2").doubtful) == 2


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (b"", "import-no-rows"),
        (bytes(range(256)) * 9, "import-no-rows"),
        (b"PK\x03\x04", "import-not-csv"),
        (f'{{"{A}": 1500, "{B}": 2', "import-bad-json"),
        ("[" * 100_000, "import-bad-json"),
        (f'{{"{A}": 1500, "{A}": 2}}', "import-bad-rows"),
        (f'{{"{A}": 1500, "Bob": 2}}', "import-bad-rows"),
        (f'{{"{A}": 12.345}}', "import-bad-rows"),
        (f'{{"{A}": 5, "{B}": null}}', "import-bad-rows"),
        (json.dumps(list(WANTED.items())), "import-no-rows"),
        (f"{A},5\n{B},6\nTotal,99", "import-bad-rows"),
        (f"{A},500.000\n{B},20.000", "import-ambiguous-amounts"),
    ],
    ids=range(12),
)
def test_what_cannot_be_told_is_not_guessed(text, code):
    assert refusal_of(text).code == code


def test_the_limits(monkeypatch):
    assert "12 more rows" in str(refusal_of("".join(f"{A + n},-1\n" for n in range(20))))
    monkeypatch.setattr(sheets, "MOST_ROWS", 3)
    assert read(PLAIN + "," * 16_000).amounts == WANTED
    for text in (f"{PLAIN}{A + 1},1", PLAIN + "a\n" * 9, f"{A},1" + ",a" * 99):
        assert "at most 2 MB, 3 rows and 100 columns" in str(refusal_of(text))


def test_a_huge_key_is_not_copied_into_every_row_under_it():
    rows = list(sheets.read(json.dumps({"1" * 50_000: [0] * 3}).encode()))
    assert [row.cells for row in rows[1:]] == [["1" * 200, "0"]] * 3
