"""The draw, and how winners move up the bracket."""

from collections.abc import Mapping
from dataclasses import replace

from rules.cups.stakes import settle
from rules.cups.state import Cup, Ending, Match, Phase, Stage
from rules.dice import Dice, salt_from
from rules.games.game import replaced
from rules.shuffle import shuffled


def draw(cup: Cup, ratings: Mapping[int, float], entropy: int, dice: Dice) -> Cup:
    if unrated := set(cup.players) - set(ratings):
        raise ValueError(f"the draw needs the ratings of players {sorted(unrated)}")
    salt = salt_from([*(entrant.entropy for entrant in cup.entrants), entropy])
    # The sort is stable, so the shuffle decides only between equal ratings.
    seeds = tuple(sorted(shuffled(cup.players, dice, salt), key=lambda player: -ratings[player]))
    rounds = (len(seeds) - 1).bit_length()
    lines = [seeds[seed] if seed < len(seeds) else None for seed in _lines(rounds)]
    matches = [
        Match(n, 1, pair) for n, pair in enumerate(zip(lines[::2], lines[1::2], strict=True))
    ]
    for later in range(2, rounds + 1):
        matches += [Match(len(matches) + n, later) for n in range(2 ** (rounds - later))]
    return _advance(
        replace(cup, phase=Phase.PLAYING, salt=salt, seeds=seeds, matches=tuple(matches))
    )


def put(cup: Cup, match: Match) -> Cup:
    """With this state of a match, and all that follows from it."""
    cup = replace(cup, matches=replaced(cup.matches, match.number, match))
    return _advance(cup) if match.stage is Stage.DECIDED else cup


def decided(match: Match, ending: Ending, through: tuple[int, ...] = ()) -> Match:
    """`through` is the one player who goes on, or nobody."""
    winner = through[0] if through else None
    return replace(match, stage=Stage.DECIDED, ending=ending, winner=winner, table=None)


def _lines(rounds: int) -> list[int]:
    """Seeds from 0, down the first round. If form holds, the best meets the worst each round."""
    lines = [0]
    for _ in range(rounds):
        lines = [seed for upper in lines for seed in (upper, 2 * len(lines) - 1 - upper)]
    return lines


def _advance(cup: Cup) -> Cup:
    """A match comes after those that feed it, so one pass carries a bye as far as it goes."""
    for match in cup.matches:
        if match.stage is Stage.AHEAD and (filled := _filled(cup, match)) is not match:
            cup = replace(cup, matches=replaced(cup.matches, match.number, filled))
    return settle(cup) if cup.matches[-1].stage is Stage.DECIDED else cup


def _filled(cup: Cup, match: Match) -> Match:
    if feeders := cup.feeders(match):
        upper, lower = feeders
        if match.players != (upper.winner, lower.winner):
            match = replace(match, players=(upper.winner, lower.winner))
        if upper.stage is not Stage.DECIDED or lower.stage is not Stage.DECIDED:
            return match
    present = tuple(player for player in match.people if player not in cup.gone)
    if len(present) == 2:
        return replace(match, stage=Stage.QUEUED)
    return decided(match, Ending.BYE if present == match.people else Ending.LEFT, present)
