"""What a result means: why its winner won, or how a solo game compares."""

from cogs.kit import text
from cogs.kit.voice import tr, tr_n, translate
from cogs.table.screens.scene import Scene
from rules.games.coach import Unit
from rules.games.game import Conquers, InRounds
from storage.table import solo


def why_they_won(scene: Scene) -> str:
    """Nothing where the others' going decided it, which `absence` tells."""
    match = scene.table.game_on
    position, winner = match.position, match.places.index(1)
    stayed = [seat for seat in range(len(match.places)) if seat not in match.forfeited]
    if position.due or match.abandoned or (match.forfeited and not stayed[1:]):
        return ""
    player = f"**{scene.name(scene.table.seats[winner].player)}**"
    if isinstance(position, Conquers):
        return tr_n(
            "{player} conquered {count} column, which ends the game.",
            "{player} conquered {count} columns, which ends the game.",
            len(position.conquered(winner)),
            player=player,
        )
    if not isinstance(position, InRounds):
        return tr_n(
            "{player} was first to win {count} game.",
            "{player} was first to win {count} games.",
            position.tally(winner).score,
            player=player,
        )
    if not stayed[1:]:
        return tr("Open tiles count against you, so a low score is good.")
    if position.beats_any_total(winner):
        return tr("Shutting the box beats any score.")
    if position.playoff_from is not None:
        return tr("The lowest scores were level, so a play-off decided it.")
    if len({len(position.scores[seat]) for seat in stayed}) > 1:
        return tr("Of those who reach the last round, the lowest score wins.")
    return tr("Everybody has played, and the lowest score wins.")


def comparison(scene: Scene) -> str:
    """Of a solo game with par, and with its player's best before it."""
    table, par, best = scene.table, scene.sitting.par, scene.sitting.earlier_best
    if not solo.played_out(table):
        return ""
    unit, figure = Unit.TURNS if solo.is_race(table) else Unit.POINTS, solo.figure(table)
    player = scene.name(table.seats[0].player)
    return text.lines(
        None if par is None else "📏 " + _with_par(figure, round(par, 2), unit),
        None if best is None else _with_best(figure, best, translate(unit.of(best)), player),
    )


def _with_par(figure: int, par: float, unit: Unit) -> str:
    values = {"result": unit.of(figure), "par": unit.of(par)}
    if figure < par:
        return tr("**{result}: better than par.** Best play averages {par}.", **values)
    if figure > par:
        return tr("**{result}: worse than par.** Best play averages {par}.", **values)
    return tr("**{result}: level with par.** Best play averages {par}.", **values)


def _with_best(figure: int, best: int, worded: str, player: str) -> str:
    if figure < best:
        return "🌟 " + tr("**A new personal best!** The old one was {best}.", best=worded)
    if figure == best:
        return "🌟 " + tr("That equals {player}'s best.", player=player)
    return tr("{player}'s best is {best}.", player=player, best=worded)
