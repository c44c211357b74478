"""The lines of the message round the box, and its buttons."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.games import Player
from cogs.games.shut_the_box.scene import (
    Shown,
    boxes_drawn,
    boxes_shown,
    is_four_sided,
    round_begun,
)
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.games.game import Move, Roll
from rules.games.shut_the_box.box import Tiles
from rules.games.shut_the_box.position import ROLL_ONE, ShutTheBox
from rules.games.shut_the_box.words import tiles_in_words
from rules.text.messages import Number

_ROOM_FOR_ROUNDS = 32
_SIDES, _TILES_A_SIDE = 4, 10


def stage(position: ShutTheBox) -> str:
    contest = position.contest
    if position.playoff_from is not None:
        extra = position.round - position.playoff_from
        return tr("Play-off, round {round}", round=extra + 1) if extra else tr("Play-off")
    if contest.limit:
        return tr(
            "Round {round}, out at {limit}", round=position.round + 1, limit=Number(contest.limit)
        )
    if contest.rounds == 1:
        return ""
    return tr("Round {round} of {rounds}", round=position.round + 1, rounds=contest.rounds)


def news(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    ended = [
        shown for shown in boxes_shown(position, viewer) if shown.turn.ending not in ("", "left")
    ]
    if is_four_sided(position, viewer):
        # The box of someone who is out stays on the table, but is no longer news.
        played = position.round + round_begun(position)
        ended = [shown for shown in ended if len(position.scores[shown.seat]) == played]
    elif not position.contest.together and position.on_show is None:
        ended = []
    drawn = boxes_drawn(position, viewer)[0]
    if drawn.won:
        return _last_turns(position, players, drawn, ended)
    return "\n".join(_ending(position, shown, f"**{players[shown.seat].name}**") for shown in ended)


def legend(position: ShutTheBox, viewer: int | None) -> str:
    if is_four_sided(position, viewer):
        return ""
    (shown,) = boxes_shown(position, viewer)
    return tr("The open tiles score {points}", points=Number(shown.points)) if shown.live else ""


def prompt_for(position: ShutTheBox, seat: int, name: str) -> str:
    turn = position.current(seat)
    if not turn.roll:
        if ROLL_ONE in position.moves(seat):
            return tr("{player} to roll, one die or two", player=name)
        if tile := position.box.must_shut(turn.open):
            return tr("{player} to roll, and must shut the {tile} first", player=name, tile=tile)
        return tr("{player} to roll", player=name)
    dice = _faces(turn.roll)
    if position.box.closing == "any" and (tile := position.box.must_shut(turn.open)):
        return tr(
            "{player} rolled {dice}: make {total}, using the {tile}",
            player=name,
            dice=dice,
            total=sum(turn.roll),
            tile=tile,
        )
    if position.box.closing == "any":
        return tr(
            "{player} rolled {dice}: make {total}", player=name, dice=dice, total=sum(turn.roll)
        )
    closings = position.box.closings(turn.open, turn.roll)
    if len(closings) == 1:
        tiles = closing_label(closings[0])
        return tr(
            "{player} rolled {dice}: only {tiles} will do", player=name, dice=dice, tiles=tiles
        )
    if position.box.closing == "one-tile":
        return tr("{player} rolled {dice}: pick one tile", player=name, dice=dice)
    return tr("{player} rolled {dice}: pick the total or both dice", player=name, dice=dice)


def workings(position: ShutTheBox, seat: int) -> str:
    return ""


def score(position: ShutTheBox, seat: int) -> str:
    scores = position.scores[seat]
    if position.contest.together and position.due:
        # Nobody may gain by waiting to see what the others score this round.
        scores = scores[: position.round]
    rounds = scores[: position.playoff_from]
    parts = [_total(position, rounds) if rounds else _before_any_score(position, seat)]
    if playoff := scores[len(rounds) :]:
        parts.append(tr("play-off {points}", points=Number(sum(playoff))))
    if position.contest.shut_wins and 0 in scores:
        parts.append(tr("shut the box"))
    if _is_out(position, seat):
        parts.append(tr_in("of the game", "out"))
    if _may_be_four_sided(position):
        parts.insert(0, tr("box {letter}", letter=letter_of(seat)))
    return " · ".join(parts)


def label(position: ShutTheBox, seat: int, press: Sequence[Move]) -> str:
    name = move_name(position, seat, press[0])
    return tr("{tiles} · roll one die", tiles=name) if ROLL_ONE in press[1:] else name


def move_name(position: ShutTheBox, seat: int, move: Move) -> str:
    if move.throws:
        return tr_in("button", "Roll one die") if move == ROLL_ONE else tr_in("button", "Roll")
    return closing_label(move.numbers)


def closing_label(tiles: Tiles) -> str:
    return translate(tiles_in_words(tiles))


def _last_turns(
    position: ShutTheBox, players: Sequence[Player], drawn: Shown, ended: Sequence[Shown]
) -> str:
    """The winner's box is on show, though the last roll may have been somebody else's."""
    whose = tr_n(
        "Above is {player}'s last turn, which scored {count} point.",
        "Above is {player}'s last turn, which scored {count} points.",
        drawn.points,
        player=f"**{players[drawn.seat].name}**",
    )
    last_rolls = [
        _ending(position, shown, f"**{players[shown.seat].name}**")
        for shown in ended
        if shown.seat != drawn.seat or shown.turn.ending == "shut"
    ]
    return "\n".join([f"-# {whose}", *last_rolls])


def _before_any_score(position: ShutTheBox, seat: int) -> str:
    if not position.due:
        return tr("no score")
    if position.contest.together:
        # This round's points may be on show beside it, and are added when the round ends.
        return tr("first round")
    return tr("no score yet")


def _total(position: ShutTheBox, rounds: Sequence[int]) -> str:
    """A result says what the figure is, as tokens and bets may stand beside it."""
    if position.due:
        return _added_up(rounds)
    return tr_n("{count} point", "{count} points", sum(rounds), count=_added_up(rounds))


def _ending(position: ShutTheBox, shown: Shown, name: str) -> str:
    box, dice = position.box, _faces(shown.turn.roll)
    if position.won_by_shutting and position.playing == {shown.seat}:
        return tr("🎉 {player} rolled {dice} and **shut the box to win!**", player=name, dice=dice)
    if shown.turn.ending == "shut":
        return tr("🎉 {player} rolled {dice} and **shut the box!**", player=name, dice=dice)
    if shown.turn.ending == "timeout":
        return tr_n(
            "⌛ {player} ran out of time: **{count} point**.",
            "⌛ {player} ran out of time: **{count} points**.",
            shown.points,
            player=name,
        )
    if box.is_unlucky(shown.turn.roll):
        return tr_n(
            "🎲 {player} rolled {dice}, an unlucky 7: **{count} point**.",
            "🎲 {player} rolled {dice}, an unlucky 7: **{count} points**.",
            shown.points,
            player=name,
            dice=dice,
        )
    if tile := box.must_shut(shown.turn.open):
        return tr_n(
            "🎲 {player} rolled {dice} and cannot shut the {tile}: **{count} point**.",
            "🎲 {player} rolled {dice} and cannot shut the {tile}: **{count} points**.",
            shown.points,
            player=name,
            dice=dice,
            tile=tile,
        )
    return tr_n(
        "🎲 {player} rolled {dice} and is stuck: **{count} point**.",
        "🎲 {player} rolled {dice} and is stuck: **{count} points**.",
        shown.points,
        player=name,
        dice=dice,
    )


def _faces(roll: Roll) -> str:
    return " + ".join(map(str, roll))


def _added_up(scores: Sequence[int]) -> str:
    """With as many of the latest rounds as there is room for."""
    total = f"**{translate(Number(sum(scores)))}**"
    if len(scores) == 1:
        return total
    terms = [translate(Number(points)) for points in scores]
    while len(" + ".join(terms)) > _ROOM_FOR_ROUNDS:
        terms = ["…", *terms[2:]] if terms[0] == "…" else ["…", *terms[1:]]
    return f"{' + '.join(terms)} = {total}"


def _is_out(position: ShutTheBox, seat: int) -> bool:
    """At the end only the winners are still playing, but those who lost on points are not out."""
    if seat in position.playing:
        return False
    left_early = len(position.scores[seat]) < position.round + (not position.cut_short)
    return bool(position.due) or left_early or 0 < position.contest.limit <= position.total(seat)


def _may_be_four_sided(position: ShutTheBox) -> bool:
    """Its boxes are lettered. A position does not say whether it is a small pub night instead."""
    small = len(position.scores) <= _SIDES and position.box.tiles == _TILES_A_SIDE
    return position.contest.together and small
