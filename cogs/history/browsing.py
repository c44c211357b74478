"""`/history`: past games, and stepping through one."""

from dataclasses import replace

import discord
from discord import Interaction, app_commands

from cogs.history.replay import EVERYONE, Replay, replay_screen
from cogs.kit import replies, text
from cogs.kit.base import visitor_of
from cogs.kit.looking_up import GameNumber, RecordsCog, player_asked_about, settled_table
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.kit.screen import FELT, Button, Screen, button, menu, rows
from cogs.kit.visibility import sight_of
from cogs.kit.voice import tr, translate
from cogs.leaderboards import wording
from cogs.table import finished_games
from cogs.table.screens.review import FROM_A_REVIEW
from rules.games import GAMES
from rules.games.coach import LEVEL_NAMES, Level
from rules.text.messages import msg
from storage import history, players
from storage.cups.finding import any_settled
from storage.daily import days, played
from storage.database import Transaction
from storage.history import Past, PastGame
from storage.players import Person
from storage.pools.finding import any_ended

MOST_NAMED = 3
ANYBODY = 0


class History(RecordsCog):
    @app_commands.command(description=msg("Past games, to step through move by move."))
    @app_commands.describe(
        player=msg("List only this player's games."),
        game=msg("Go straight to the game with this number."),
    )
    async def history(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        game: GameNumber | None = None,
    ) -> None:
        visitor = visitor_of(interaction)
        if game is not None:
            await replies.say(interaction, await self._moment(interaction, game, EVERYONE, 0))
            return
        async with self.reading(visitor) as tx:
            person = await player_asked_about(tx, visitor, player) if player else None
            screen = await _list(tx, interaction, person, None)
        await replies.say(interaction, screen)

    @on_press("past")
    async def page_turned(self, interaction: Interaction, player: int, start: int) -> None:
        visitor = visitor_of(interaction)
        async with self.reading(visitor) as tx:
            person = (await players.numbered(tx, visitor.server, [player])).get(player)
            if player != ANYBODY and person is None:
                raise UnknownPress
            screen = await _list(tx, interaction, person, start or None)
        await replies.turn_to(interaction, screen)

    @on_press("past-game")
    async def game_picked(self, interaction: Interaction) -> None:
        await self._show(interaction, number(picked(interaction)), EVERYONE, 0)

    @on_press("replay")
    async def step(self, interaction: Interaction, game: int, seat: int, move: int, _: str) -> None:
        """The last argument tells apart two buttons that lead to one move."""
        screen = await self._moment(interaction, game, seat, move)
        answer = replies.say if _ == FROM_A_REVIEW else replies.turn_to
        await answer(interaction, screen)

    @on_press("replay-jump")
    async def jump(self, interaction: Interaction, game: int, seat: int) -> None:
        await self._show(interaction, game, seat, number(picked(interaction)))

    @on_press("replay-follow")
    async def follow(self, interaction: Interaction, game: int, move: int, _: int) -> None:
        await self._show(interaction, game, number(picked(interaction)), move)

    # The same four, for a game that was opened from one player's list.

    @on_press("past-game-of")
    async def _game_picked_of(self, interaction: Interaction, player: int) -> None:
        await self._show(interaction, number(picked(interaction)), EVERYONE, 0, player)

    @on_press("replay-of")
    async def _step_of(
        self, interaction: Interaction, player: int, game: int, seat: int, move: int, _: str
    ) -> None:
        await self._show(interaction, game, seat, move, player)

    @on_press("replay-jump-of")
    async def _jump_of(self, interaction: Interaction, player: int, game: int, seat: int) -> None:
        await self._show(interaction, game, seat, number(picked(interaction)), player)

    @on_press("replay-follow-of")
    async def _follow_of(
        self, interaction: Interaction, player: int, game: int, move: int, _: int
    ) -> None:
        await self._show(interaction, game, number(picked(interaction)), move, player)

    async def _show(
        self, interaction: Interaction, game: int, seat: int, move: int, whose: int = ANYBODY
    ) -> None:
        await replies.turn_to(interaction, await self._moment(interaction, game, seat, move, whose))

    async def _moment(
        self, interaction: Interaction, game: int, seat: int, move: int, whose: int = ANYBODY
    ) -> Screen:
        visitor = visitor_of(interaction)
        async with self.reading(visitor) as tx:
            if attempt := finished_games.attempt_in(game):
                past = await played.revealed(tx, visitor.server, attempt)
                finished = finished_games.of_attempt(past)
            else:
                sitting = await settled_table(tx, interaction, game)
                finished = finished_games.of_table(sitting, self.bot.replays)
            caller = await players.find(tx, visitor.server, visitor.user_id)
        if not self.bot.replays.is_kept(finished.moves):
            self.bot.costly.spend(visitor.user_id)
        steps = await self.bot.replays.steps(finished.moves)
        if not (EVERYONE <= seat < len(finished.players) and 0 <= move <= len(steps)):
            raise UnknownPress
        replay = Replay(finished, steps, move, seat, whose)
        if move not in replay.stops:
            own_last = max(stop for stop in replay.stops if stop < move)
            replay = replace(replay, move=own_last)
        pictured = visitor.place.can_attach and not (caller and caller.text_board)
        return replay_screen(replay, pictured=pictured)


async def _list(
    tx: Transaction, interaction: Interaction, person: Person | None, start: int | None
) -> Screen:
    server, whose = visitor_of(interaction).server, person.number if person else None
    sight = sight_of(interaction, await players.find(tx, server, interaction.user.id))
    past = await history.page(tx, server, whose, start, sight)
    others = []
    if await days.any_closed(tx, server):
        others.append(button(tr("My daily boxes"), "daily-past", 0))
    if await any_settled(tx, server, whose, sight):
        others.append(button(tr("Past cups"), "cup-past", whose or ANYBODY, 0))
    if await any_ended(tx, server, whose, sight):
        others.append(button(tr("Past pools"), "pool-past", whose or ANYBODY, 0))
    return _list_screen(past, person, others)


def _list_screen(past: Past, person: Person | None, others: list[Button]) -> Screen:
    """`others` lead to the other kinds of history."""
    whose = person.number if person else ANYBODY
    heading = "### " + tr("Past games") + (f" · {text.name(person)}" if person else "")
    if not past.games:
        return Screen(
            text.lines(heading, tr("No game has finished yet. `/play` opens a table.")),
            *rows(others),
            accent=FELT,
        )
    choices = {str(game.results[0].table_number): _title(game) for game in past.games}
    picking: tuple[str, *tuple[int, ...]] = ("past-game-of", whose) if person else ("past-game",)
    pages = ((tr("Newer"), past.newer), (tr("Older"), past.older))
    return Screen(
        heading,
        text.lines(*map(_entry, past.games, choices.values())),
        menu(tr("Step through a game…"), choices, *picking),
        *rows([button(label, "past", whose, start) for label, start in pages if start]),
        *rows(others),
        accent=FELT,
    )


def _title(game: PastGame) -> str:
    first = game.results[0]
    title = tr("Pub night") if game.night else GAMES[first.game].title
    return tr("Game {number} · {title}", number=first.table_number, title=title)


def _entry(game: PastGame, title: str) -> str:
    first, others = game.results[0], len(game.results[MOST_NAMED:])
    levels = [level for level in Level if level in first.computers.split()]
    walkover = first.walkover and first.place == 1
    has_winner = (first.people > 1 or bool(levels)) and not walkover
    names = [
        text.name(game.people[result.player], 14) + "🏆" * (result.place == 1 and has_winner)
        for result in game.results[:MOST_NAMED]
    ]
    # The results place only people, so a computer's win shows where it can be only one level's.
    trophy = "🏆" * (first.place != 1 and len(levels) == 1)
    computers = [f"🤖 {translate(LEVEL_NAMES[level])}{trophy}" for level in levels]
    who = ", ".join([*names, *computers, *([wording.others(others)] if others else [])])
    notes = [who, text.when(first.at), *([tr("hinted")] if first.hinted else [])]
    if walkover:
        notes.append(tr("walkover"))
    return f"**{title}**\n-# {' · '.join(notes)}"
