"""A pub night's public message. It shows only rounds that everyone has finished."""

from collections import Counter

from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.screen import FELT, Screen, divider, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens.game import my_board, resign
from cogs.table.screens.how_to_play import how_to_play
from cogs.table.screens.scene import Scene, countdown
from rules.games.game import in_rounds, places
from rules.text.messages import Number

TONIGHTS_BEST = 10


def screen(scene: Scene) -> Screen:
    table, match = scene.table, scene.table.game_on
    deadlines = [seat.deadline for seat in table.seats if seat.deadline]
    top = text.lines(scene.heading(), scene.stakes())
    bottom = text.lines(
        "👉 " + tr_n("{count} still playing", "{count} still playing", len(match.due)) + " 🎲",
        countdown(max(deadlines, default=None)),
    )
    room = MOST_CHARACTERS - text.length(top + bottom + scene.footer()) - 10
    standings, *more = text.fitted(lambda width: _standings(scene, width), room, scene.name_width)
    return scene.screen(
        top,
        text.lines(standings, "…" if more else None),
        divider(),
        bottom,
        *rows([my_board(scene), how_to_play(table.number), resign(scene)]),
        scene.footer(),
        accent=FELT,
    )


def final_score(scene: Scene, seat: int) -> str:
    """A total of fewer rounds, or one that a play-off decided, cannot be judged by itself."""
    position = in_rounds(scene.table.game_on.position)
    total, own = position.total(seat), position.scores[seat]
    parts = [tr_n("{count} point", "{count} points", total)]
    if position.beats_any_total(seat):
        parts.append(tr("shut the box"))
    if playoff := own[position.playoff_from :] if position.playoff_from else ():
        parts.append(tr("play-off {points}", points=Number(sum(playoff))))
    elif seat not in position.playing and len(own) < max(
        len(s[: position.playoff_from]) for s in position.scores
    ):
        parts.append(tr("out in round {round}", round=len(own)))
    return " · ".join(parts)


def tonight(scene: Scene, width: int, most: int = TONIGHTS_BEST) -> list[str]:
    """Over all of tonight's games, by one point for each rival finished ahead of."""
    games = (scene.table, *scene.sitting.earlier_tonight)
    points, wins = Counter[int](), Counter[int]()
    for table in games:
        finish = table.game_on.places
        for seat, place in zip(table.seats, finish, strict=True):
            points[seat.player] += sum(other > place for other in finish)
            wins[seat.player] += place == 1
    best = sorted(points, key=lambda player: (-points[player], -wins[player]))[:most]
    ranks = places([(-points[player], -wins[player]) for player in best])
    return [
        tr_n("**Tonight, over {count} game**", "**Tonight, over {count} games**", len(games)),
        *(
            f"{text.place(rank)} {scene.name(player, width)} · "
            + tr_n("{count} point", "{count} points", points[player])
            + (", " + tr_n("{count} win", "{count} wins", wins[player]) if wins[player] else "")
            for rank, player in zip(ranks, best, strict=True)
        ),
        "-# " + tr("A point for each rival that you finish ahead of."),
    ]


def _standings(scene: Scene, width: int) -> list[str]:
    match = scene.table.game_on
    position = in_rounds(match.position)
    finished = [scores[: position.round] for scores in position.scores]
    ranks = places(
        [
            (
                seat in match.forfeited,
                seat not in position.playing,
                -len(scores),
                position.counted(seat, position.round),
            )
            for seat, scores in enumerate(finished)
        ]
    )

    def row(seat: int) -> str:
        player = scene.table.seats[seat].player
        if seat in match.due:
            name, state = scene.call(player, width), "🎲"
        else:
            gone = (
                tr_in("a player has left the game", "left")
                if seat in match.forfeited
                else tr_in("a player is knocked out", "out")
            )
            name, state = scene.name(player, width), "✅" if seat in position.playing else gone
        if not position.round:
            return f"{state} {name}{scene.backing(player)}"
        total = translate(Number(sum(finished[seat][: position.playoff_from])))
        return f"{text.place(ranks[seat])} {name} · {total} {state}{scene.backing(player)}"

    return [row(seat) for seat in sorted(range(len(ranks)), key=ranks.__getitem__)]
