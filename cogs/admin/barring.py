"""What a bar does to all that somebody is already playing in."""

from cogs.kit import text
from cogs.kit.voice import tr
from rules.cups import Cup, Phase
from storage import players
from storage.cups import finding
from storage.database import Transaction


async def effects(tx: Transaction, server: int, user_id: int) -> str:
    cups = []
    if person := await players.find(tx, server, user_id):
        theirs = (found.cup for found in await finding.open_for(tx, server, person.number))
        cups = [cup for cup in theirs if person.number in set(cup.players) - cup.gone]
    kept = (
        tr("They keep any other seat, and any bet. `/admin remove` takes a seat away.")
        if cups
        else tr("They keep any seat or bet that they have. `/admin remove` takes a seat away.")
    )
    return text.lines(*map(_put_out, cups), f"-# {kept}")


def _put_out(cup: Cup) -> str:
    if cup.phase is Phase.ENTRIES:
        return tr("They are out of cup {number}, and get any ante back.", number=cup.number)
    return tr(
        "They are out of cup {number}, and lose any match, ante and prize in it.", number=cup.number
    )
