"""Which part of a cup a picture shows, and its alt text."""

from functools import lru_cache
from typing import NamedTuple

from cogs.art import bracket
from cogs.art.bracket import Line, Tie
from cogs.cups import wording
from cogs.cups.monograms import tag
from cogs.kit import text
from cogs.kit.voice import tr
from rules.cups import Cup, Match, Stage
from storage.cups.rows import StoredCup

FILE = "bracket.png"
MOST_ROUNDS = 4
"""Sixteen players are as many as a phone can show in one tree."""
_LONGEST_ALT = 1_000

_tree, _pairings = lru_cache(maxsize=8)(bracket.tree), lru_cache(maxsize=4)(bracket.pairings)


class Part(NamedTuple):
    """Some matches of a cup. If they lead to one, it is the last of them."""

    matches: tuple[Match, ...]
    is_tree: bool = True


def leading_to(cup: Cup, last: Match) -> Part:
    rounds = [[last]]
    while len(rounds) < MOST_ROUNDS and rounds[0][0].round > 1:
        rounds.insert(0, [feeder for match in rounds[0] for feeder in cup.feeders(match)])
    return Part(tuple(match for matches in rounds for match in matches))


def every_part(cup: Cup) -> list[Part]:
    """In a large cup, each sixteen lines of the draw and then the last four rounds."""
    ends = [match for match in cup.matches[:-1] if match.round == MOST_ROUNDS]
    return [leading_to(cup, last) for last in (*ends, cup.matches[-1])]


def present_round(cup: Cup) -> int:
    return next((m.round for m in cup.matches if m.stage is not Stage.DECIDED), cup.rounds)


def what_matters_now(cup: Cup) -> Part:
    number = present_round(cup)
    if cup.rounds - number < MOST_ROUNDS:
        return leading_to(cup, cup.matches[-1])
    in_round = (match for match in cup.matches if match.round == number)
    return Part(
        tuple(match for match in in_round if len(match.people) == 2 or not match.ending), False
    )


def draw(stored: StoredCup, part: Part) -> bytes:
    cup = stored.cup
    if not part.is_tree:
        return _pairings(tuple(_tie(stored, match, match.round) for match in part.matches))
    first, last = part.matches[0], part.matches[-1]
    return _tree(_tie(stored, last, first.round), is_final=last.round == cup.rounds)


def alt_text(stored: StoredCup, part: Part) -> str:
    cup = stored.cup
    heading = tr("The bracket of {cup}.", cup=wording.title(cup))
    sentences = [_sentence(stored, m) for m in reversed(part.matches) if len(m.people) == 2]
    return text.pages([heading, *sentences], _LONGEST_ALT)[0].replace("\n", " ")


def _sentence(stored: StoredCup, match: Match) -> str:
    name = wording.match_name(stored.cup, match)
    people = sorted(match.people, key=lambda player: player != match.winner)
    one, other = (text.plain_name(stored.people[player], 14) for player in people)
    if match.winner:
        return tr("{match}: {one} beat {other}.", match=name, one=one, other=other)
    if match.ending:
        return tr("{match}: {one} and {other} are both out.", match=name, one=one, other=other)
    return tr("{match}: {one} plays {other}.", match=name, one=one, other=other)


def _tie(stored: StoredCup, match: Match, first_round: int) -> Tie:
    cup = stored.cup
    feeders = cup.feeders(match)

    def line(index: int) -> Line:
        player = match.players[index]
        if player is None:
            return Line(bye=not feeders or feeders[index].stage is Stage.DECIDED)
        lost = player != match.winner if match.ending else player in cup.gone
        return Line(tag(stored, player), lost, in_play=match.table is not None)

    winner = cup.champion if match.round == cup.rounds else match.winner
    return Tie(
        (line(0), line(1)),
        tag(stored, winner) if winner else None,
        tuple(_tie(stored, feeder, first_round) for feeder in feeders if match.round > first_round),
    )
