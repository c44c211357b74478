"""A season's champions, as they are announced and as the hall of fame keeps them."""

from cogs.kit import text
from cogs.kit.screen import GOLD, Row, Screen
from cogs.records import wording
from rules.games import GAMES
from rules.words import count
from storage.seasons import Season, Title
from storage.standings.ranking import RankedPlayer

MOST_NAMED = 3


def announcement(season: Season) -> Screen:
    return Screen(
        f"## 🏆 Season {season.number} is over\n"
        f"The champions, after {count(season.games, 'game')}:",
        _titles(season),
        f"-# Season {season.number + 1} starts now. All-time figures and ratings stay, "
        "and `/leaderboard` has the hall of fame.",
        accent=GOLD,
    )


def hall_of_fame(season: Season | None, *controls: Row) -> Screen:
    if season is None:
        words = "No season has ended yet. A moderator ends one with `/admin season`."
        return Screen(f"### Hall of fame\n{words}", *controls, accent=GOLD)
    return Screen(
        f"### Hall of fame · Season {season.number}\n"
        f"-# {count(season.games, 'game')}, ending on {text.when(season.ended_at, 'D')}",
        _titles(season),
        *controls,
        accent=GOLD,
    )


def _titles(season: Season) -> str:
    return text.lines(*map(_title, season.titles)) or "Nobody played enough to take a title."


def _title(title: Title) -> str:
    game = GAMES[title.game].title if title.game else ""
    what = " · ".join(filter(None, [wording.MEASURES[title.measure], game, title.scale]))
    lines = [RankedPlayer(1, holder, title.figure, False) for holder in title.holders[:MOST_NAMED]]
    others = len(title.holders) - len(lines)
    return text.lines(
        f"-# {what}",
        *(wording.row(title.measure, line) for line in lines),
        f"and {count(others, 'other')}" if others else None,
    )
