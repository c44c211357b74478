import pytest

from bot.economy import balances_csv
from bot.economy.balances_csv import read
from rules.refusal import Refusal

A, B, C = 215_738_492_017_364_993, 1_098_765_432_109_876_225, 80_351_110_224_678_913
WANTED = {A: 1500, B: 0, C: 1_234_567}
PLAIN = f"user_id,balance\n{A},1500\n{B},0\n{C},1234567\n"


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        read(text if isinstance(text, bytes) else text.encode())
    return refused.value


@pytest.mark.parametrize(
    "text",
    [
        f"{A},1500\n{B},0\n{C},1234567",
        f"{A} 1500\r{B} 0\r{C} 1234567\r",
        f"sep=;\r\nGuthaben;Nutzer\r\n1.500,00;{A}\r\n0,00;{B}\r\n1.234.567,00;{C}\r\n",
        f"Balances, 2027\n\nName\tDiscord ID\tCoins\nAnn\t{A}\t1,500\n7\t{B}\t0\n\t{C}\t1 234 567",
        f"Server,{B}\nid,amount\n{A},1500\n,\n{B},0\nid,amount\n{C},1234567\nTotal,1236067\n",
        f'rank,user_id,cash,bank,total\n1,{A},1,1499,"1,500"\n2,{B},-5,5,0\n3,{C},7,,1234567',
        f"user,cash,bank,xp\n{A},1000,500,9\n{B},-5,5,9\n{C},1234567,,9",
        f"guildId|userId|money\n{B}|{A}|$1,500.00\n{B}|{B}|$0.00\n{B}|{C}|1.234567E+06",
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding(encoding):
    assert read(f"Café €\n{PLAIN}".encode(encoding)).amounts == WANTED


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
        *((f"{B},{bad}", "Row 3: `") for bad in ("-5", "2.5", "Infinity", "1000000001", "`@x`")),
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
        (f"1,{A},30\n2,{B},20", "import-which-amounts"),
        (f"id,xp\n{A},30", "import-no-amounts"),
        (f"{A},{B},30\n{B},{C},20", "import-which-ids"),
        (f"{A},500.000\n{B},20.000", "import-ambiguous-amounts"),
    ],
    ids=range(7),
)
def test_what_cannot_be_told_is_not_guessed(text, code):
    assert refusal_of(text).code == code


def test_the_limits(monkeypatch):
    assert refusal_of(b" " * (balances_csv.LARGEST_FILE + 1)).code == "import-too-large"
    assert "12 more rows" in str(refusal_of("".join(f"{A + n},-1\n" for n in range(20))))
    monkeypatch.setattr(balances_csv, "MOST_WALLETS", 3)
    assert read(PLAIN.encode()).amounts == WANTED
    assert refusal_of(f"{PLAIN}{A + 1},1").code == "import-too-many-rows"
