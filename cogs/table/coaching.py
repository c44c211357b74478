"""`Hint` and `Review`."""

from functools import partial

from discord import Interaction

from bot.visitor import Visitor
from cogs.kit import replies
from cogs.kit.base import visitor_of
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.kit.screen import Screen
from cogs.table import finished_games
from cogs.table.base import TableCog
from cogs.table.finished_games import FinishedGame
from cogs.table.screens.hint import advice_in_words, hint_warning
from cogs.table.screens.review import Lesson, review_screen, rival_of
from cogs.table.screens.scene import Scene
from rules.games.coach import Advice
from rules.games.game import no_dice
from rules.refusal import Refusal
from rules.table import Table, actions, apply
from rules.table.actions import Press
from rules.table.play import presses
from rules.text.messages import msg
from storage import players
from storage.daily import played


class Coaching(TableCog):
    @on_press("hint")
    async def hint(self, interaction: Interaction, table: int) -> None:
        await self._advise(interaction, table, warned=False)

    @on_press("hint-yes")
    async def _hint_confirmed(self, interaction: Interaction, table: int) -> None:
        await self._advise(interaction, table, warned=True)

    async def _advise(self, interaction: Interaction, table: int, *, warned: bool) -> None:
        visitor = visitor_of(interaction)
        scene = Scene(await self.table_behind(interaction, table))
        person = scene.sitting.person_of(visitor.user_id)
        player = person.number if person else 0
        before, asides = scene.table, self.painter.asides
        first_game = person is not None and before.terms.game_name not in person.finished
        taking = partial(actions.TakeHint, first_game=first_game)
        # Tried first and stored last, so that a hint which never comes leaves no mark.
        after = apply(before, taking(player), scene.sitting.dice, self.bot.now()).table
        seat = before.own_seat(player)

        def has_moved_on(now: Table) -> bool:
            return not now.is_running or now.seats[seat].presses > before.seats[seat].presses

        if after.stood != before.stood and not warned:
            await asides.say(interaction, scene.sitting, hint_warning(table), has_moved_on)
            return
        advice, best = await self._best_press(before, seat, visitor.server)
        if not before.hinted:
            await self.landlord.press(visitor, table, taking)
        words = advice_in_words(scene, seat, advice, best, partly_counts=after.stood is not None)
        answer = asides.update if warned else asides.say
        await answer(interaction, scene.sitting, words, has_moved_on)

    async def _best_press(self, table: Table, seat: int, server: int) -> tuple[Advice, Press]:
        """At the quick pace, several buttons can begin with the best move."""
        advise = partial(self.bot.workers.advise, table.terms.game_name, server=server)
        position = table.game_on.position
        advice = await advise(position, seat)
        move = advice.choices[0].move
        fitting = [press for press in presses(table, seat) if press[0] == move]
        if not fitting[1:]:
            return advice, fitting[0]
        following = await advise(position.play(seat, move, no_dice), seat)
        return advice, (move, following.choices[0].move)

    @on_press("review")
    async def review(self, interaction: Interaction, table: int) -> None:
        await replies.say(interaction, await self._review(interaction, table, None, 0))

    @on_press("review-of")
    async def _player_picked(self, interaction: Interaction, table: int) -> None:
        await self._page_turned(interaction, table, number(picked(interaction)), 0)

    @on_press("review-page")
    async def _page_turned(
        self, interaction: Interaction, table: int, seat: int, page: int
    ) -> None:
        if not (interaction.message and interaction.message.flags.ephemeral):
            raise UnknownPress
        await replies.update(interaction, await self._review(interaction, table, seat, page))

    async def _review(
        self, interaction: Interaction, game: int, seat: int | None, page: int
    ) -> Screen:
        """With no seat, the reader's own game, or the winner's if they did not play."""
        visitor, replays = visitor_of(interaction), self.bot.replays
        self.bot.costly.spend(visitor.user_id)
        finished = await self._to_review(visitor, game)
        async with self.database.read() as tx:
            reader = await players.find(tx, visitor.server, visitor.user_id)
        seated = finished.seated
        own = seated.index(reader.number) if reader and reader.number in seated else None
        if seat is None:
            seat = finished.by_place()[0] if own is None else own
        if not 0 <= seat < len(seated) or page < 0:
            raise UnknownPress
        compared = (one for one in (seat, rival_of(finished, seat)) if one is not None)
        steps = await replays.steps(finished.moves)
        reviews = {one: await replays.review(finished.moves, one) for one in compared}
        pictured = visitor.place.can_attach and not (reader and reader.text_board)
        return review_screen(Lesson(finished, steps, seat, reviews, own), page, pictured=pictured)

    async def _to_review(self, visitor: Visitor, game: int) -> FinishedGame:
        if attempt := finished_games.attempt_in(game):
            async with self.database.read() as tx:
                return finished_games.of_attempt(await played.revealed(tx, visitor.server, attempt))
        sitting = await self.table_pressed(visitor, game)
        if sitting.table.result is None:
            raise Refusal(msg("A game can be reviewed once it is over."), code="review-too-soon")
        return finished_games.of_table(sitting, self.bot.replays)
