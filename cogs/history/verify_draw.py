"""The proof of a sweepstake's draw."""

import json

from cogs.kit import text
from cogs.kit.screen import FELT, Screen, download
from cogs.kit.voice import tr
from rules.pools import draw
from rules.text.messages import Code, Listed
from storage.pools.rows import StoredPool


def draw_screen(stored: StoredPool, player: int | None, *, can_attach: bool) -> Screen:
    """It makes the draw again, and is refused if that comes out differently."""
    record = draw.record_of(stored.pool, stored.dice.secret)
    draw.verify(record)
    filename, dealt = f"pubdice-pool-{stored.number}.json", stored.pool.draw
    mine = None
    if dealt and player in dealt.entrants:
        entrant = dealt.entrants.index(player) + 1
        held = [n for n, holder in enumerate(record["holders"], 1) if holder == entrant]
        mine = tr(
            "You were entrant {entrant}. Your places in the list of outcomes: {places}.",
            entrant=entrant,
            places=Listed(held),
        )
    return Screen(
        text.lines(
            "### " + tr("The draw of pool {number}", number=stored.number),
            tr("✅ The secret matches the seal, and deals the outcomes exactly as they fell."),
            mine,
        ),
        tr(
            "The pool showed the hash of its secret before anyone entered. The draw came from "
            "that secret and from the entrants' own clicks, so the bot could not choose it."
        ),
        text.lines(
            tr("**Dice seal**"),
            Code(record["commitment"]),
            tr("**Secret**"),
            Code(record["secret"]),
        ),
        download(filename) if can_attach else None,
        "-# " + tr("`pubdice verify {file}` makes the draw again, offline.", file=filename)
        if can_attach
        else None,
        accent=FELT,
        files={filename: json.dumps(record, indent=2).encode()} if can_attach else None,
    )
