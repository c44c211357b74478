"""The private screens on which a card is filled in, with one press for each fixture.

A button carries the changes that are not saved yet. So an entry costs nothing until its last pick,
and a correction is posted once, however many results it changes.
"""

from collections.abc import Mapping
from typing import NamedTuple

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS, clip, one_line
from cogs.kit.screen import FELT, Button, Item, Screen, button, divider, menu, rows
from cogs.kit.voice import tr, tr_n
from cogs.pools import card as words
from cogs.pools import view
from cogs.pools.view import MOST_ROWS, PoolView
from rules.pools import Pool, card
from rules.text.messages import Code, Moment, Tokens

SAVE = -1
"""In a button, in place of the fixture that it is about."""

_PICK, _RESULT = "card-pick", "card-result"
_LONGEST_TEAM, _LONGEST_LABEL, _LONGEST_OPTION = 30, 20, 90


class Slip(NamedTuple):
    pool: Pool
    verb: str
    saved: str
    changes: str
    at: int | None
    """The fixture that it asks about, counting from 0."""

    @property
    def signs(self) -> str:
        return card.changed(self.saved, self.changes)

    def carrying(self, at: int, sign: str) -> str:
        """The changes in a button. One that would post results has all of those that are shown."""
        changes = self.changes[:at] + sign + self.changes[at + 1 :]
        signs = card.changed(self.saved, changes)
        return signs if self.verb == _RESULT and card.BLANK not in signs else changes

    def at_next_blank(self, after: int = -1) -> "Slip":
        blanks = [index for index, sign in enumerate(self.signs) if sign == card.BLANK]
        return self._replace(at=min(blanks, key=lambda n: (n <= after, n), default=None))


def of_picks(pool: Pool, player: int, changes: str = "") -> Slip:
    return Slip(pool, _PICK, card.picks_of(pool, player), changes or _no_changes(pool), None)


def of_results(pool: Pool, changes: str = "") -> Slip:
    return Slip(pool, _RESULT, card.results_of(pool), changes or _no_changes(pool), None)


def picking(slip: Slip) -> Screen:
    terms, blanks = slip.pool.terms, slip.signs.count(card.BLANK)
    if slip.saved == card.blank(slip.pool):
        status = tr("Your final pick enters you.")
        if terms.entry:
            status = tr("Your final pick enters you, for {entry}.", entry=Tokens(terms.entry))
        can_save = blanks < len(slip.signs)
        return _screen(slip, status, [_save(slip, tr("Enter with these")) if can_save else None])
    status = text.lines(
        tr(
            "✅ **You are in.** You can change your picks until {time}.",
            time=Moment(terms.closes_at or 0, "f"),
        ),
        tr_n(
            "{count} fixture has no pick, and would count as wrong.",
            "{count} fixtures have no pick, and would count as wrong.",
            blanks,
        )
        if blanks
        else None,
    )
    return _screen(slip, status, [])


def filling_in(slip: Slip) -> Screen:
    if card.BLANK not in slip.signs:
        status = tr("Change any result with the menu. Nothing changes until you post them.")
        # It carries every result, since somebody else may change them before it is pressed.
        whole = slip._replace(changes=slip.signs)
        post = _save(whole, tr("Post these results"), ButtonStyle.success)
        return _screen(slip, status, [*_choices(slip, {card.VOID: words.void()}), post])
    others = {card.VOID: words.void(), card.BLANK: tr("No result yet")}
    return _screen(slip, tr("The final result posts them all."), _choices(slip, others))


def everybodys(shown: PoolView, reader: int) -> Screen:
    """For a card that has closed."""
    pool, results = shown.pool, card.results_of(shown.pool)
    own = pool.stakes[reader].picks if reader in pool.stakes else ""
    table = [
        f"{Code(pool.stakes[player].picks)} {shown.name(player, 14)} · {words.right(count)}"
        for player, _, count in shown.ranking[:MOST_ROWS]
    ]
    left_out = text.and_more(len(pool.stakes) - len(table))
    heading, others = _heading(pool), text.lines(*table, *left_out, _key())

    def mine(width: int) -> list[str]:
        return [
            f"{_mark(pick, results[index])} {words.fixture(pool, index, pick, width)}"
            for index, pick in enumerate(own)
        ]

    room = MOST_CHARACTERS - text.length(heading + others) - 100
    return Screen(
        heading,
        text.lines(tr("**Your picks**"), text.fitted(mine, room, _LONGEST_TEAM)[0])
        if own
        else None,
        text.lines(tr("**Everybody's picks**"), others),
        accent=FELT,
    )


def _mark(pick: str, result: str) -> str:
    return {card.BLANK: "⏳", card.VOID: "➖"}.get(result, "✅" if pick == result else "❌")


def _screen(slip: Slip, status: str, others: list[Button | None]) -> Screen:
    pool = slip.pool
    listed = (
        f"{Code(sign)} {words.fixture(pool, index, sign, _LONGEST_TEAM)}"
        for index, sign in enumerate(slip.signs)
    )
    # The menu keeps its place and drops the chosen fixture, so that no choice sticks in it.
    fixtures = {
        str(index): clip(one_line(words.versus(*words.teams(pool, index))), _LONGEST_OPTION)
        for index in range(len(slip.signs))
        if index != slip.at
    }
    return Screen(
        _heading(pool),
        text.lines(*listed, _key()),
        menu(tr("Choose a fixture…"), fixtures, f"{slip.verb}-at", pool.number, slip.changes),
        divider(),
        *_question(slip),
        *rows(others),
        status,
        accent=FELT,
    )


def _question(slip: Slip) -> list[Item | str]:
    if slip.at is None:
        return []
    home, away = (clip(one_line(team), _LONGEST_LABEL) for team in words.teams(slip.pool, slip.at))
    labels = {card.HOME: home or card.HOME, card.DRAW: words.draw(), card.AWAY: away or card.AWAY}
    asked = tr(
        "**{number} of {total}** · {fixture}",
        number=slip.at + 1,
        total=len(slip.signs),
        fixture=words.fixture(slip.pool, slip.at, width=_LONGEST_TEAM),
    )
    return [asked, *rows(_choices(slip, labels, ButtonStyle.primary))]


def _choices(
    slip: Slip, labels: Mapping[str, str], style: ButtonStyle = ButtonStyle.secondary
) -> list[Button | None]:
    if (at := slip.at) is None:
        return []
    return [
        button(label, slip.verb, slip.pool.number, slip.carrying(at, sign), at, style=style)
        for sign, label in labels.items()
    ]


def _save(slip: Slip, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return button(label, slip.verb, slip.pool.number, slip.changes, SAVE, style=style)


def _key() -> str:
    return "-# " + tr("`1` is a home win, `X` a draw and `2` an away win.")


def _heading(pool: Pool) -> str:
    return f"### ⚽ {view.question(pool, 80)}"


def _no_changes(pool: Pool) -> str:
    return card.UNCHANGED * len(pool.outcomes)
