"""What a cup tells one person: their next match, the whole bracket, and past cups."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from discord import ButtonStyle

from cogs.cups import pictures, wording
from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.screen import FELT, GOLD, Screen, button, menu, picture, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.table.screens.lobby import ready_line
from cogs.table.screens.scene import Scene
from rules.cups import Match, Stage
from rules.table import timing
from rules.text.messages import Code, Duration, Link, Moment, Tokens
from storage.cups.finding import Found
from storage.cups.rows import StoredCup
from storage.players import Person
from storage.table.sitting import Sitting

PAST_A_PAGE = 8


def pointer(stored: StoredCup, reader: Person | None) -> Screen:
    """Before the draw. An entrant can leave from here, in case its channel is closed to them."""
    cup, link = stored.cup, Link(stored.server, stored.channel, stored.message)
    leave = button(tr_in("button", "Leave"), "cup-leave", cup.number)
    return Screen(
        tr("{cup} is at {link}", cup=wording.title(cup), link=link),
        *rows([leave if cup.is_running and reader and reader.number in cup.players else None]),
    )


def my_match(stored: StoredCup, player: int | None, sitting: Sitting | None) -> Screen:
    """`sitting` is the table of their match, if it has one."""
    cup = stored.cup
    if not cup.is_running:
        return Screen(tr("This cup is over."))
    if player is None or player not in cup.seeds:
        return Screen(tr("You are not in this cup."))
    if (match := cup.next_match(player)) is None:
        return Screen(tr("You are out of this cup."))
    return Screen(
        text.lines(
            f"### {wording.match_name(cup, match)}",
            _whom(stored, match, player),
            _when(stored, match, player, sitting),
            wording.link(stored, match, sitting.message) if sitting else None,
        ),
        *rows([button(tr_in("button", "Leave"), "cup-leave", cup.number)]),
        accent=FELT,
    )


def _whom(stored: StoredCup, match: Match, player: int) -> str:
    other = 1 - match.players.index(player)
    if rival := match.players[other]:
        return tr("You play {rival}.", rival=wording.named(stored, rival))
    feeder = stored.cup.feeders(match)[other]
    if len(feeder.people) < 2:
        return tr("Your opponent is not known yet.")
    return tr("You play the winner of {match}.", match=wording.versus(stored, feeder, 20))


def _when(stored: StoredCup, match: Match, player: int, sitting: Sitting | None) -> str:
    wait = Duration(stored.cup.terms.wait)
    if match.stage is Stage.AHEAD:
        return tr(
            "It opens as soon as they are known, and you then have {wait} to sit down.", wait=wait
        )
    if sitting is None:
        return tr("It opens as soon as there is a free table. No clock is running for you.")
    if sitting.table.asked and not sitting.table.absent:
        return ready_line(Scene(sitting))
    if match.stage is Stage.PLAYING:
        return tr("It is being played now.")
    ends = Moment(timing.closes_at(sitting.table) or 0)
    if player in match.seated:
        return tr("You have sat down. Their time to do so ends {when}.", when=ends)
    return tr("It is open. Your time to sit down ends {when}.", when=ends)


def confirm_leaving(stored: StoredCup) -> Screen:
    leave = button(tr("Leave the cup"), "cup-forfeit", stored.number, style=ButtonStyle.danger)
    words = tr("If you leave now, you lose your match, your ante and any prize.")
    if not stored.cup.terms.ante:
        words = tr("If you leave now, you lose your match and cannot come back.")
    return Screen(words, *rows([leave]))


def whole_bracket(stored: StoredCup, page: int, reader: Person | None, *, pictured: bool) -> Screen:
    cup = stored.cup
    is_in_it = cup.is_running and reader and cup.next_match(reader.number)
    parts = pictures.every_part(cup)
    page %= len(parts)
    part, heading = parts[page], f"### {wording.title(cup)}"
    names = [tr("Part {number} of the draw", number=n) for n in range(1, len(parts))]
    names.append(tr("The last rounds"))
    choices = {str(n): name for n, name in enumerate(names)}
    secret = tr("The draw's secret was {secret}.", secret=Code(stored.dice.secret.hex()))
    return Screen(
        heading,
        picture(pictures.FILE, pictures.alt_text(stored, part)) if pictured else None,
        text.fitted(lambda width: _rounds(stored, part, width), 3_500, 14)[0],
        menu(names[page], choices, "cup-part", cup.number, current=str(page))
        if len(parts) > 1
        else None,
        *rows([button(tr("My match"), "cup-mine", cup.number) if is_in_it else None]),
        f"-# {secret}",
        accent=FELT,
        files={pictures.FILE: pictures.draw(stored, part)} if pictured else None,
    )


def page_for(stored: StoredCup, player: int | None) -> int:
    """The part that has their own match, or else the one that is being played."""
    cup = stored.cup
    mine = cup.next_match(player) if player else None
    wanted = mine or next((m for m in cup.matches if m.stage is not Stage.DECIDED), cup.matches[-1])
    return max(n for n, part in enumerate(pictures.every_part(cup)) if wanted in part.matches)


def _rounds(stored: StoredCup, part: pictures.Part, width: int) -> list[str]:
    found = []
    for number, matches in groupby(part.matches, lambda match: match.round):
        if known := [match for match in matches if match.people]:
            found.append(f"**{wording.round_name(stored.cup, number)}**")
            found += [wording.match_row(stored, match, width) for match in known]
    return found or [tr("Nobody has reached these rounds yet.")]


def past_cups(
    cups: Sequence[Found],
    people: Mapping[int, Person],
    whose: int,
    skip: int,
) -> Screen:
    """`cups` has one more than a page if there are older ones."""
    heading, shown = "### " + tr("Past cups"), cups[:PAST_A_PAGE]
    if not shown:
        return Screen(
            text.lines(heading, tr("No cup has been played yet. `/cup open` starts one.")),
            accent=GOLD,
        )
    choices = {str(found.cup.number): clip(wording.title(found.cup), 100) for found in shown}
    pages = [
        button(tr("Newer"), "cup-past", whose, max(0, skip - PAST_A_PAGE)) if skip else None,
        button(tr("Older"), "cup-past", whose, skip + PAST_A_PAGE) if cups[PAST_A_PAGE:] else None,
    ]
    return Screen(
        heading,
        text.lines(*(_past(found, people) for found in shown)),
        menu(tr("See a bracket…"), choices, "cup-past-pick"),
        *rows(pages),
        accent=GOLD,
    )


def _past(found: Found, people: Mapping[int, Person]) -> str:
    cup = found.cup
    winner = f"🏆 **{text.name(people[cup.champion])}**" if cup.champion else tr("No winner")
    if prize := cup.prizes.get(cup.champion or 0):
        winner += f" · {translate(Tokens(prize))}"
    notes = wording.title(cup), wording.entered(cup), text.when(found.closed_at or 0, "d")
    return f"{winner}\n-# {' · '.join(notes)}"
