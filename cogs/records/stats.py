"""`/stats`."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.visitor import Visitor
from cogs.art.chart import history_chart
from cogs.base import visitor_of
from cogs.kit import replies, text
from cogs.kit.screen import FELT, Screen, picture
from cogs.kit.voice import tr
from cogs.records import wording
from cogs.records.base import RecordsCog, player_asked_about
from rules.games import GAMES
from rules.words import count
from storage import players, servers
from storage.players import Person
from storage.servers import ServerSettings
from storage.standings import Measure, profile
from storage.standings.profile import RIVALRY_GAMES, Average, Profile, Rivalry

CHART_FILE = "chart.png"
MOST_AVERAGES = 5


class Stats(RecordsCog):
    @app_commands.command(description="A player's games, wins, scores, rating and tokens.")
    @app_commands.describe(player="Leave it out for yourself.")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            person = await player_asked_about(tx, visitor, player or interaction.user)
            caller = await players.find(tx, visitor.server, visitor.user_id)
            rival = caller.number if caller else None
            found = await profile.load(tx, visitor.server, person.number, rival)
            settings = await servers.settings(tx, visitor.server)
        charted = visitor.place.can_attach and not (caller and caller.text_board)
        screen = await stats_screen(visitor, person, found, settings, charted=charted)
        await replies.say(interaction, screen, private=False)


async def stats_screen(
    visitor: Visitor, person: Person, found: Profile, settings: ServerSettings, *, charted: bool
) -> Screen:
    parts = [
        text.lines(f"### {text.name(person)}", *_career(found, settings)),
        _ratings(found),
        _averages(found.averages),
        _rivalry(found.rivalry, visitor) if found.rivalry else None,
    ]
    tokens = text.token_title(settings)
    if not charted:
        return Screen(*parts, f"-# {_trends(found, text.escape(tokens))}", accent=FELT)
    chart = await asyncio.to_thread(history_chart, found.rating_history, found.token_history)
    game = found.charted_game
    rating = tr("Rating at {game}", game=GAMES[game].title) if game else tr("No rating yet")
    return Screen(
        *parts,
        picture(CHART_FILE, f"Line charts. {_trends(found, tokens)}"),
        f"-# ⭐ {rating} · 🪙 {text.escape(tokens)}",
        accent=FELT,
        files={CHART_FILE: chart},
    )


def _career(found: Profile, settings: ServerSettings) -> list[str]:
    career = found.career
    share = (
        f" of {career.contests:,} ({career.wins / career.contests:.0%})" if career.contests else ""
    )
    return [
        f"Games **{career.games:,}** · wins **{career.wins:,}**{share}",
        f"Winning streak **{career.streak:,}** · best **{career.best_streak:,}**",
        f"Boxes shut **{career.boxes_shut:,}** · busts **{career.busts:,}**",
        f"Net **{text.signed(career.net)}** · biggest pot **{career.biggest_pot:,}**",
        f"Wallet {text.tokens(found.token_history[-1], settings)}",
        f"-# Not counted: {count(career.hinted, 'hinted game')}." if career.hinted else "",
    ]


def _ratings(found: Profile) -> str:
    rows = [
        f"{GAMES[game].title} **{line.total:,}**" + " (provisional)" * line.provisional
        for game, line in found.ratings.items()
    ]
    return text.lines("**Rating**", *rows) if rows else ""


def _averages(averages: list[Average]) -> str:
    rows = []
    for board, scale, line in averages[:MOST_AVERAGES]:
        game, average = GAMES[board.game], wording.figure(Measure.AVERAGE, board.figure(line))
        rows += [
            f"{game.title} **{average}** {game.average}",
            f"-# {line.total:,} in {count(line.turns, 'turn')} · {scale}",
        ]
    if others := len(averages[MOST_AVERAGES:]):
        rows.append(f"-# `/leaderboard` has {count(others, 'more set')} of rules.")
    return text.lines("**Scores**", *rows) if rows else ""


def _rivalry(rivalry: Rivalry, visitor: Visitor) -> str:
    ahead, level, behind, whole = rivalry
    record = f"Ahead **{ahead:,}** · level **{level:,}** · behind **{behind:,}**"
    return text.lines(
        f"**Against {text.escape(visitor.name, text.LONGEST_NAME)}**",
        record if ahead or level or behind else "No games together yet.",
        None if whole else f"-# Looking back {RIVALRY_GAMES:,} games.",
    )


def _trends(found: Profile, token_title: str) -> str:
    tokens = _trend(token_title, found.token_history, "transfer")
    if not (found.charted_game and found.rating_history):
        return tokens
    title = f"{GAMES[found.charted_game].title} rating"
    return f"{_trend(title, found.rating_history, 'game')} {tokens}"


def _trend(title: str, values: list[int], step: str) -> str:
    if not values[1:]:
        return f"{title}: {values[0]:,}."
    return (
        f"{title}: from {values[0]:,} to {values[-1]:,} over {count(len(values), step)}, "
        f"lowest {min(values):,}, highest {max(values):,}."
    )
