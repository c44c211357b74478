"""One player's finished game: what decided it, and their costly decisions one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cogs.kit import text
from cogs.kit.screen import FELT, MENU_SIZE, Item, Row, Screen, button, divider, menu, picture, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.finished_games import FinishedGame
from cogs.table.screens.scene import BOARD_FILE
from rules.games import verdict
from rules.games.coach import Mistake, Review, Unit
from rules.games.game import Move
from rules.games.match import Step
from rules.games.verdict import Verdict
from rules.text.messages import Joined, Number, Percent, msg

MOST_MISTAKES = 10
MOST_REVIEWED = MENU_SIZE
EXPLAINED = msg("-# Par is what best play averages. Luck and choices make up the rest.")
FROM_A_REVIEW = "review"
"""Ends a `replay` button that must leave its own message as it is."""
_EVERYONE = -1


def rival_of(game: FinishedGame, seat: int) -> int | None:
    """Whom a seat is measured against: the winner, or for a winner the best of those beaten."""
    winners = game.winners
    return next((s for s in game.by_place() if (s in winners) != (seat in winners)), None)


@dataclass(frozen=True)
class Lesson:
    game: FinishedGame
    steps: Sequence[Step]
    seat: int
    reviews: Mapping[int, Review]
    """The seat's own, and its rival's."""
    own_seat: int | None
    """The reader's."""

    @property
    def review(self) -> Review:
        return self.reviews[self.seat]

    @cached_property
    def decisions(self) -> list[Mistake]:
        return verdict.costly(self.review)[:MOST_MISTAKES]

    def name(self, seat: int) -> str:
        return f"**{self.game.players[seat].name}**"


def review_screen(lesson: Lesson, page: int, *, pictured: bool) -> Screen:
    """`page` counts the costly decisions, from the costliest."""
    game, review = lesson.game, lesson.review
    files: dict[str, bytes] = {}
    decision: Sequence[Item | str] = [
        "✅ " + tr("{player} made no costly decision.", player=lesson.name(lesson.seat))
    ]
    if lesson.decisions:
        page = min(page, len(lesson.decisions) - 1)
        decision, files = _decision(lesson, page, pictured)
    return Screen(
        text.lines(f"### {game.review_title}", _verdict(lesson)),
        _figures(lesson),
        divider(),
        *decision,
        *_other_players(lesson),
        text.lines(
            None if _in_chance(review) else translate(EXPLAINED),
            f"-# {translate(review.caveat)}" if review.caveat else None,
        ),
        accent=FELT,
        files=files,
    )


def _verdict(lesson: Lesson) -> str:
    game, seat = lesson.game, lesson.seat
    rival = rival_of(game, seat)
    if rival is None:
        if seat in game.forfeited or seat in game.resigned:
            return tr("{player} left before the game was decided.", player=lesson.name(seat))
        return {
            Verdict.LUCK: tr("Luck alone decided this result."),
            Verdict.MOSTLY_LUCK: tr("Luck did more than choices to decide this result."),
            Verdict.CHOICES: tr("Choices did more than luck to decide this result."),
        }[verdict.of_one(lesson.review)]
    winner, loser = (seat, rival) if seat in game.winners else (rival, seat)
    names = {"winner": lesson.name(winner), "loser": lesson.name(loser)}
    if loser in game.forfeited:
        return tr("Neither luck nor choices decided it: {loser} forfeited.", loser=names["loser"])
    match verdict.between(lesson.reviews[winner], lesson.reviews[loser]):
        case Verdict.LUCK:
            return tr(
                "Luck decided it: {winner} won without choosing better than {loser}.", **names
            )
        case Verdict.MOSTLY_LUCK:
            return tr("Luck decided it, though {winner} also chose better than {loser}.", **names)
        case Verdict.CHOICES:
            return tr("Choices decided it: {winner} chose better than {loser}.", **names)


def _figures(lesson: Lesson) -> str:
    review, player = lesson.review, lesson.name(lesson.seat)
    # Chances that are lost and won back add up to hundreds of percent, so no sum is shown.
    if _in_chance(review):
        chance = Percent(review.par / 100)
        return tr("{player}'s chance of winning began at {chance}.", player=player, chance=chance)
    result, par, choices = (round(x, 2) for x in (review.result, review.par, review.skill))
    # From the rounded figures, so that those on the screen add up.
    luck = round(verdict.good_luck(review._replace(luck=result - par - choices)), 2)
    unit = review.unit
    return text.lines(
        tr(
            "{player}: {result}, where par is {par}",
            player=player,
            result=unit.of(result),
            par=Number(par, 2),
        ),
        "🎲 " + tr("Luck saved {amount}", amount=unit.of(luck))
        if luck > 0
        else "🎲 " + tr("Luck cost {amount}", amount=unit.of(abs(luck))),
        "🧠 " + tr("Choices cost {amount}", amount=unit.of(abs(choices))),
    )


def _decision(
    lesson: Lesson, page: int, pictured: bool
) -> tuple[list[Item | str], dict[str, bytes]]:
    game, seat, mistake = lesson.game, lesson.seat, lesson.decisions[page]
    position = lesson.steps[mistake.step].before.position
    viewer = seat if game.night else None
    files: dict[str, bytes] = {}
    board: Item | str
    if pictured:
        files[BOARD_FILE], alt = game.board.picture(position, game.players, viewer)
        board = picture(BOARD_FILE, alt)
    else:
        board = game.board.text(position, game.players, viewer)

    def named(move: Move) -> str:
        return game.board.move_name(position, seat, move)

    which = tr_n(
        "The one costly decision",
        "Costliest decisions: {number} of {count}",
        len(lesson.decisions),
        number=page + 1,
    )
    where = [tr("Move {move}", move=Number(mistake.step + 1)), game.board.stage(position)]
    if mistake.played:
        played = "❌ " + tr("Chose **{move}**", move=named(mistake.played))
    elif seat in game.resigned and lesson.steps[mistake.step].after.abandoned:
        played = "🏳️ " + tr("Resigned")
    else:
        played = "⌛ " + tr("Ran out of time")
    account = text.lines(
        game.board.prompt_for(position, seat, lesson.name(seat)),
        played,
        "💡 " + _better(named(mistake.best), mistake.cost, lesson.review),
        translate(mistake.reason),
    )
    heading = f"**{which}**\n-# {translate(Joined(' · ', where))}"
    return [heading, board, account, *_buttons(lesson, page)], files


def _better(move: str, cost: float, review: Review) -> str:
    if _in_chance(review):
        gain = Percent(cost / 100, 1)
        return tr("**{move}** would add {gain} to the chance of winning", move=move, gain=gain)
    return tr("**{move}** would save {amount} on average", move=move, amount=review.unit.of(cost))


def _buttons(lesson: Lesson, page: int) -> list[Row]:
    game, seat = lesson.game.id, lesson.seat
    followed = seat if lesson.game.together else _EVERYONE
    move = lesson.decisions[page].step + 1
    replay = button(tr_in("button", "See in replay"), "replay", game, followed, move, FROM_A_REVIEW)
    turns = [
        button(label, "review-page", game, seat, to)
        for label, to in (("◀", page - 1), (tr_in("button", "Next ▶"), page + 1))
        if 0 <= to < len(lesson.decisions)
    ]
    return rows([*turns, replay])


def _other_players(lesson: Lesson) -> list[Row]:
    """On a crowded night, the reader and the leaders."""
    game = lesson.game
    seats = sorted(game.by_place(), key=lambda seat: seat != lesson.own_seat)[:MOST_REVIEWED]
    names = {str(seat): game.players[seat].plain_name for seat in seats if seat != lesson.seat}
    if not names:
        return []
    return [menu(tr("Review another player…"), names, "review-of", game.id)]


def _in_chance(review: Review) -> bool:
    return review.unit.unstaked is Unit.CHANCE
