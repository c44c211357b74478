"""`Hint` and `Review`."""

from collections.abc import Sequence

from discord import Interaction

from cogs.base import PubCog, visitor_of
from cogs.kit import replies, text
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Screen, button, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.table.screens.scene import Scene
from rules.coach import Advice, Mistake, Review, Unit
from rules.game import Move
from rules.match import Step
from rules.messages import Number, msg
from rules.refusal import Refusal
from rules.table import actions, apply

MOST_CHOICES = 15
MOST_MISTAKES = 3
MOST_REVIEWED = 8
EXPLAINED = msg("-# Par is what best play expects. Luck and skill make up the rest.")


class Coaching(PubCog):
    @on_press("hint")
    async def hint(self, interaction: Interaction, table: int) -> None:
        await self._advise(interaction, table, warned=False)

    @on_press("hint-yes")
    async def _hint_confirmed(self, interaction: Interaction, table: int) -> None:
        await self._advise(interaction, table, warned=True)

    async def _advise(self, interaction: Interaction, table: int, *, warned: bool) -> None:
        visitor = visitor_of(interaction)
        scene = Scene(await self.table_pressed(visitor, table))
        person = scene.sitting.person_of(visitor.user_id)
        player = person.number if person else 0
        # Tried first and stored last, so that a hint which never comes leaves no mark.
        apply(scene.table, actions.TakeHint(player), scene.sitting.dice, self.bot.now())
        if scene.table.would_be_scored and not (scene.table.hinted or warned):
            await replies.say(interaction, _warning(table))
            return
        seat, position = scene.table.own_seat(player), scene.table.game_on.position
        advice = await self.bot.workers.advise(scene.table.terms.game_name, position, seat)
        if not scene.table.hinted:
            await self.landlord.press(visitor, table, actions.TakeHint)
        answer = replies.update if warned else replies.say
        await answer(interaction, _advice_in_words(scene, seat, advice))

    @on_press("review")
    async def review(self, interaction: Interaction, table: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        scene = Scene(await self.table_pressed(visitor, table))
        if scene.table.result is None:
            raise Refusal(msg("A game can be reviewed once it is over."), code="review-too-soon")
        places, me = scene.table.result.places, scene.sitting.person_of(visitor.user_id)
        own = scene.table.seat_of(me.number) if me else None
        seats = sorted(range(len(places)), key=lambda seat: (seat != own, places[seat]))
        steps = await self.steps_of(scene.sitting)
        game, parts, caveats = scene.table.terms.game_name, [], set()
        for seat in seats[:MOST_REVIEWED]:
            review = await self.bot.workers.review(game, steps, seat)
            parts.append(_review_in_words(scene, steps, seat, review))
            caveats.add(review.caveat)
        rows = ["### " + tr("Review of game {number}", number=table), translate(EXPLAINED), *parts]
        rows += [f"-# {translate(caveat)}" for caveat in sorted(caveats) if caveat]
        for page in text.pages(rows):
            await replies.say(interaction, Screen(page, accent=FELT))


def _warning(table: int) -> Screen:
    words = tr(
        "Take a hint, and this game is scored as it stands now. You can play on, but the rest "
        "counts on no leaderboard."
    )
    return Screen(words, *rows([button(tr_in("button", "Take the hint"), "hint-yes", table)]))


def _advice_in_words(scene: Scene, seat: int, advice: Advice) -> str:
    position = scene.table.game_on.position
    best, *others = advice.choices

    def label(move: Move) -> str:
        return scene.board.label(position, seat, (move,))

    return text.lines(
        "💡 " + tr("Best: **{move}**", move=label(best.move)),
        translate(advice.outlook),
        *(
            "• "
            + (
                tr("{move} costs {cost}", move=label(move), cost=_figure(cost, advice.unit))
                if cost > 1e-9
                else tr("{move} is just as good", move=label(move))
            )
            for move, cost in others[:MOST_CHOICES]
        ),
        f"-# {translate(advice.caveat)}" if advice.caveat else None,
        "-# " + tr("What follows a hint counts on no leaderboard."),
    )


def _review_in_words(scene: Scene, steps: Sequence[Step], seat: int, review: Review) -> str:
    par, result = round(review.par, 2), round(review.result, 2)
    # Rounded so that the three still add up to the result.
    skill = round(review.skill, 2)
    luck = round(result - par - skill, 2)
    if abs(luck) < 0.005:
        on_luck = tr("Luck {luck}", luck=_signed(luck))
    elif (luck < 0) == review.low_is_good:
        on_luck = tr("Luck {luck} (good)", luck=_signed(luck))
    else:
        on_luck = tr("Luck {luck} (bad)", luck=_signed(luck))
    if skill and review.mistakes:
        on_skill = tr("Skill {skill} (lost to mistakes)", skill=_signed(skill))
    else:
        on_skill = tr("Skill {skill}", skill=_signed(skill))
    return text.lines(
        f"\n**{scene.name(scene.table.seats[seat].player)}** · {_figure(result, review.unit)}",
        tr("Par {par}", par=Number(par, 2)),
        on_luck,
        on_skill,
        *(_mistake(scene, steps, seat, review, slip) for slip in review.mistakes[:MOST_MISTAKES]),
        None if review.mistakes else "• " + tr("No mistakes"),
    )


def _mistake(
    scene: Scene, steps: Sequence[Step], seat: int, review: Review, mistake: Mistake
) -> str:
    position = steps[mistake.step].before.position

    def label(move: Move) -> str:
        return scene.board.move_name(position, seat, move)

    number, best, cost = mistake.step + 1, label(mistake.best), _figure(mistake.cost, review.unit)
    if mistake.played is None:
        return "• " + tr(
            "Move {number}: a timeout instead of **{best}** cost {cost}",
            number=number,
            best=best,
            cost=cost,
        )
    return "• " + tr(
        "Move {number}: {played} instead of **{best}** cost {cost}",
        number=number,
        played=label(mistake.played),
        best=best,
        cost=cost,
    )


def _signed(value: float) -> str:
    return ("-" if value < 0 else "+") + translate(Number(abs(value), 2))


def _figure(value: float, unit: Unit) -> str:
    return translate(unit.of(value))
