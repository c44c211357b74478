"""A season's champions, as they are announced and as the hall of fame keeps them."""

from collections.abc import Sequence

from cogs.kit import text
from cogs.kit.screen import GOLD, Row, Screen
from cogs.kit.voice import tr, tr_n, translate
from cogs.leaderboards import wording
from rules.games import GAMES
from rules.text.messages import Joined, Listed, Moment, Tokens
from storage.leaderboards.ranking import RankedPlayer
from storage.players import Person
from storage.seasons import Season, Title

MOST_NAMED = 3


def announcement(season: Season, prize: int = 0) -> Screen:
    return Screen(
        text.lines(
            "## 🏆 " + tr("Season {season} is over", season=season.number),
            tr_n(
                "The champions, after {count} game:",
                "The champions, after {count} games:",
                season.games,
            )
            if season.games
            else None,
        ),
        _titles(season),
        _prize(season, prize) if prize else None,
        "-# "
        + tr(
            "Season {season} starts now. All-time figures and ratings stay, and "
            "`/leaderboard` has the hall of fame.",
            season=season.number + 1,
        ),
        accent=GOLD,
    )


def hall_of_fame(season: Season | None, *controls: Row) -> Screen:
    if season is None:
        words = tr("No season has ended yet. A moderator ends one with `/admin season`.")
        return Screen(text.lines("### " + tr("Hall of fame"), words), *controls, accent=GOLD)
    return Screen(
        text.lines(
            "### " + tr("Hall of fame · Season {season}", season=season.number),
            "-# "
            + tr_n(
                "{count} game, ending on {day}",
                "{count} games, ending on {day}",
                season.games,
                day=Moment(season.ended_at, "D"),
            ),
        ),
        _titles(season),
        *controls,
        accent=GOLD,
    )


def _prize(season: Season, prize: int) -> str:
    if len(season.champions) > 1:
        return tr("The League's leaders share a prize of {prize}.", prize=Tokens(prize))
    champion = text.name(season.champions[0])
    return tr("**{player}** wins a prize of {prize}.", player=champion, prize=Tokens(prize))


def last_day(season: int, ends_at: float, leaders: Sequence[Person], prize: int) -> Screen:
    names = Listed(f"**{text.name(person)}**" for person in leaders)
    return Screen(
        text.lines(
            "### ⏳ " + tr("The last day of season {season}", season=season),
            tr("It ends {when}.", when=text.when(ends_at)),
            tr_n(
                "{players} leads the League.",
                "{players} lead the League.",
                len(leaders),
                players=names,
            )
            if 0 < len(leaders) <= MOST_NAMED
            else None,
            tr("The champion's prize is {prize}.", prize=Tokens(prize)) if prize else None,
        ),
        accent=GOLD,
    )


def _titles(season: Season) -> str:
    return text.lines(*map(_title, season.titles)) or tr("Nobody played enough to take a title.")


def _title(title: Title) -> str:
    game = GAMES[title.game].title if title.game else ""
    scale = GAMES[title.game].scale_in_words(title.scale) if title.scale else ""
    what = translate(Joined(" · ", [title.measure.kind.label, game, scale]))
    lines = [RankedPlayer(1, holder, title.figure, False) for holder in title.holders[:MOST_NAMED]]
    others = len(title.holders) - len(lines)
    return text.lines(
        f"-# {what}",
        *(wording.row(title.measure, line) for line in lines),
        tr_n("and {count} other", "and {count} others", others) if others else None,
    )
