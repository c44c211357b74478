"""Writes the records that every later version must verify: `python -m tests.rules.make_records`.

It adds those that are missing, and never replaces one.
"""

from pathlib import Path

from rules.games import GAMES
from rules.record import dumps, record_of
from rules.record.seal import VERSION
from tests.rules.playing import Sitting, seeded_dice

RECORDS = Path(__file__).parent / "data" / "records"


def recorded(sitting):
    return record_of(sitting.table, sitting.steps, sitting.dice.secret)


def sittings():
    for game in GAMES:
        yield game, Sitting(game, {"ante": 10}, dice=seeded_dice(game)).start().play_out()
    options = {"ante": 7, "prizes": "50/30/20", "rounds": 2, "tiles": 12, "scoring": "digits"}
    night = Sitting(options=options, people=4, dice=seeded_dice("night"), night=True).start()
    yield "pub-night", night.press("roll 2").forfeit(3).time_out().play_out()


if __name__ == "__main__":
    RECORDS.mkdir(exist_ok=True)
    for name, sitting in sittings():
        path = RECORDS / f"{name}.v{VERSION}.json"
        if not path.exists():
            path.write_text(dumps(recorded(sitting)))
