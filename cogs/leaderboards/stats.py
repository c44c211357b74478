"""`/stats`."""

import asyncio
from collections.abc import Mapping, Sequence

import discord
from discord import Interaction, app_commands

from bot.visitor import Visitor
from cogs.art.chart import history_chart
from cogs.kit import replies, text
from cogs.kit.audience import public_voice
from cogs.kit.base import visitor_of
from cogs.kit.escaping import escape
from cogs.kit.looking_up import RecordsCog, player_asked_about
from cogs.kit.screen import FELT, Screen, picture
from cogs.kit.stats_section import StatsSection
from cogs.kit.voice import speaking, tr, tr_n, translate
from cogs.leaderboards import wording
from rules.games import GAMES
from rules.games.coach import LEVEL_NAMES, Level
from rules.ranking.ratings import START
from rules.text.messages import Bold, Joined, Number, Percent, msg
from storage import players, servers
from storage.leaderboards import Measure, profile
from storage.leaderboards.computers import Record
from storage.leaderboards.profile import CHART_POINTS, RIVALRY_GAMES, Average, Profile, Rivalry
from storage.players import Person
from storage.servers import ServerSettings

CHART_FILE = "chart.png"
MOST_AVERAGES = 5


class Stats(RecordsCog):
    @app_commands.command(description=msg("A player's games, wins, scores, rating and tokens."))
    @app_commands.describe(player=msg("Leave it out for yourself."))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        async with self.reading(visitor) as tx:
            person = await player_asked_about(tx, visitor, player or interaction.user)
            caller = await players.find(tx, visitor.server, visitor.user_id)
            rival = caller.number if caller else None
            found = await profile.load(tx, visitor.server, person.number, rival)
            settings = await servers.settings(tx, visitor.server)
            with speaking(public_voice(interaction)):
                sections = [
                    await cog.stats_section(tx, visitor.server, person)
                    for cog in self.bot.cogs_of(StatsSection, lambda cog: cog.place_in_stats)
                ]
        charted = visitor.place.can_attach and not (caller and caller.text_board)
        with speaking(public_voice(interaction)):
            screen = await stats_screen(
                visitor, person, found, settings, charted=charted, sections=sections
            )
        await replies.say(interaction, screen, private=False)


async def stats_screen(
    visitor: Visitor,
    person: Person,
    found: Profile,
    settings: ServerSettings,
    *,
    charted: bool,
    sections: Sequence[str | None] = (),
) -> Screen:
    parts = [
        text.lines(f"### {text.name(person)}", *_career(found, settings)),
        _ratings(found),
        _averages(found.averages),
        _computers(found.against_computers),
        *sections,
        _rivalry(found.rivalry, visitor) if found.rivalry else None,
    ]
    tokens = text.token_title(settings)
    if not charted:
        return Screen(*parts, f"-# {_trends(found, escape(tokens))}", accent=FELT)
    chart = await asyncio.to_thread(history_chart, _charted_ratings(found), found.token_history)
    game = found.charted_game
    rating = tr("Rating at {game}", game=GAMES[game].title) if game else tr("No rating yet")
    return Screen(
        *parts,
        picture(CHART_FILE, tr("Line charts. {trends}", trends=_trends(found, tokens))),
        f"-# ⭐ {rating} · 🪙 {escape(tokens)}",
        accent=FELT,
        files={CHART_FILE: chart},
    )


def _career(found: Profile, settings: ServerSettings) -> list[str]:
    career = found.career
    games, wins = Number(career.games), Number(career.wins)
    if career.contests:
        played = tr(
            "Games **{games}** · wins **{wins}** of {contests} ({share})",
            games=games,
            wins=wins,
            contests=Number(career.contests),
            share=Percent(career.wins / career.contests),
        )
    else:
        played = tr("Games **{games}** · wins **{wins}**", games=games, wins=wins)
    hinted = tr_n(
        "Not counted: {count} hinted game.", "Not counted: {count} hinted games.", career.hinted
    )
    return [
        played,
        tr(
            "Winning streak **{streak}** · best **{best}**",
            streak=Number(career.streak),
            best=Number(career.best_streak),
        ),
        tr(
            "Boxes shut **{boxes}** · busts **{busts}**",
            boxes=Number(career.boxes_shut),
            busts=Number(career.busts),
        ),
        tr(
            "Net **{net}** · biggest pot **{pot}**",
            net=text.signed(career.net + found.pools.net),
            pot=Number(career.biggest_pot),
        ),
        tr(
            "Pools **{entered}** · won **{won}** · net **{net}**",
            entered=Number(found.pools.entered),
            won=Number(found.pools.won),
            net=text.signed(found.pools.net),
        )
        if found.pools.entered
        else "",
        tr(
            "Cards **{cards}** · right picks **{right}** of {fixtures} ({share})",
            cards=Number(found.pools.cards),
            right=Number(found.pools.right_picks),
            fixtures=Number(found.pools.out_of),
            share=Percent(found.pools.right_picks / found.pools.out_of),
        )
        if found.pools.cards
        else "",
        tr("Wallet {amount}", amount=text.tokens(found.token_history[-1], settings)),
        f"-# {hinted}" if career.hinted else "",
    ]


def _ratings(found: Profile) -> str:
    rows = [
        tr("{game} **{rating}** (provisional)", game=GAMES[game].title, rating=Number(line.total))
        if line.provisional
        else translate(Joined(" ", [GAMES[game].title, Bold(Number(line.total))]))
        for game, line in found.ratings.items()
    ]
    return text.lines(tr("**Rating**"), *rows) if rows else ""


def _averages(averages: list[Average]) -> str:
    rows = []
    for board, scale, line in averages[:MOST_AVERAGES]:
        game, average = GAMES[board.game], wording.figure(Measure.AVERAGE, board.figure(line))
        total = tr_n(
            "{total} in {count} turn",
            "{total} in {count} turns",
            line.turns,
            total=Number(line.total),
        )
        rows += [
            translate(Joined(" ", [game.title, Bold(average), game.average])),
            f"-# {total} · {translate(game.scale_in_words(scale))}",
        ]
    if others := len(averages[MOST_AVERAGES:]):
        rows.append(
            "-# "
            + tr_n(
                "`/leaderboard` has {count} more set of rules.",
                "`/leaderboard` has {count} more sets of rules.",
                others,
            )
        )
    return text.lines(tr("**Scores**"), *rows) if rows else ""


def _computers(records: Mapping[Level, Record]) -> str:
    rows = [
        "🤖 "
        + tr(
            "{level} · won **{wins}** of {games} ({share})",
            level=LEVEL_NAMES[level],
            wins=Number(record.wins),
            games=Number(record.games),
            share=Percent(record.wins / record.games),
        )
        for level in Level
        if (record := records.get(level))
    ]
    return text.lines(tr("**Against computers**"), *rows) if rows else ""


def _charted_ratings(found: Profile) -> list[int]:
    """Where they reach back to the first game, they begin with everybody's starting rating."""
    ratings = found.rating_history
    return [round(START), *ratings] if 0 < len(ratings) < CHART_POINTS else ratings


def _rivalry(rivalry: Rivalry, visitor: Visitor) -> str:
    ahead, level, behind, whole = rivalry
    record = tr(
        "Ahead **{ahead}** · level **{level}** · behind **{behind}**",
        ahead=Number(ahead),
        level=Number(level),
        behind=Number(behind),
    )
    return text.lines(
        tr("**Against {player}**", player=escape(visitor.name, text.LONGEST_NAME)),
        record if ahead or level or behind else tr("No games together yet."),
        None
        if whole
        else "-# "
        + tr_n("Looking back {count} game.", "Looking back {count} games.", RIVALRY_GAMES),
    )


def _trends(found: Profile, token_title: str) -> str:
    transfers = tr_n("{count} transfer", "{count} transfers", len(found.token_history))
    tokens = _trend(token_title, found.token_history, transfers)
    if not (found.charted_game and found.rating_history):
        return tokens
    title = tr("{game} rating", game=GAMES[found.charted_game].title)
    games = tr_n("{count} game", "{count} games", len(found.rating_history))
    return f"{_trend(title, _charted_ratings(found), games)} {tokens}"


def _trend(title: str, values: list[int], steps: str) -> str:
    if not values[1:]:
        return tr("{title}: {value}.", title=title, value=Number(values[0]))
    return tr(
        "{title}: from {first} to {last} over {steps}, lowest {lowest}, highest {highest}.",
        title=title,
        first=Number(values[0]),
        last=Number(values[-1]),
        steps=steps,
        lowest=Number(min(values)),
        highest=Number(max(values)),
    )
