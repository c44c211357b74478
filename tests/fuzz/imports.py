"""Files of balances, read with each of the first few columns that would be offered."""

import json

from bot.wallets import balances_csv
from tests.fuzz.typist import attempt

LONGEST = 20_000
IS_JSON = True
A, B, C = 215_738_492_017_364_993, 1_098_765_432_109_876_225, 80_351_110_224_678_900


def seeds():
    members = {user: {"name": "Ann", "coins": 1.0, "roles": [A, B]} for user in (A, B, C)}
    texts = [
        f"{A} 1500\r{B} 0\r",
        f"sep=;\r\nGuthaben;Nutzer\r\n1.500,00;{A}\r\n0,00;{B}\r\n1.234.567,00;{C}\r\n",
        f"Tokens\n\nName\tID\tCoins\nZoë\t{A}\t1,500\nB7\t{B}\t1 234\nTotal\t\t2734",
        f'rank,id,cash,bank\n1,\'{A},🪙 1,"1,499"\n2,<@!{B}>,۱۵,2k\n3,"=""{C}""",5,',
        f"guild|user|money\n{B}|{A}.0|$1,500.00\n{B}|{C}.0|$0.00",
        json.dumps({A: 1500, B: 0}),
        json.dumps({"guild": B, "MEMBER": {B: members}}),
        json.dumps({"id": {0: A, 1: B}, "coins": {0: 5, 1: 6}}),
        f'```json\n// saved\n{{"id": {A}, "n": 5}}\n{{"id": "{B}", "n": 6e2}}\n```',
    ]
    encoded = [texts[2].encode(name) for name in ("utf-16", "utf-16-be", "utf-32", "cp1252")]
    return [text.encode() for text in texts] + encoded


def words():
    figures = [str(A), str(B), str(C), str(2**63), "2.15738E+17", "1.000", "1e999", "NaN", "(5)"]
    return [*figures, *',;\t|: \n\r"[]{}\0\ufeff²①£', '""', "\\ud800", "PK\x03\x04", "id", "coins"]


def read(data):
    if not (table := attempt(balances_csv.survey, data)):
        return False
    assert table.ids and table.amounts, "there is nothing to offer"
    choices = [
        *([place] for place in table.amounts[:2]),
        *[table.amounts][: len(table.amounts) - 1],
    ]
    found = [attempt(balances_csv.read, table, n, each) for n in table.ids[:2] for each in choices]
    for balances in filter(None, found):
        assert balances.amounts and balances.fingerprint
        for user, amount in balances.amounts.items():
            assert 0 < user < 2**63 and 0 <= amount <= balances_csv.LARGEST_WALLET
    return any(found)
