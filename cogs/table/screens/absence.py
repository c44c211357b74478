"""What a table says of the players who resigned, or whose time ran out."""

from cogs.kit import text
from cogs.kit.voice import tr, tr_n
from cogs.table.screens.scene import Scene
from rules.table import Table
from rules.text.messages import Listed


def forfeit_label(table: Table, seat: int) -> str:
    """In place of a score."""
    return tr("forfeited: out of time") if table.ran_out_of_time(seat) else tr("forfeited")


def last_warning(table: Table, seat: int) -> str:
    missed = table.seats[seat].missed
    if missed and missed + 1 >= table.terms.tuning.misses_to_forfeit:
        return "-# " + tr("Running out of time again is a forfeit.")
    return ""


def resigned(table: Table) -> list[int]:
    """The seats of a settled table's players who chose to go."""
    match = table.game_on
    gone = match.forfeited | (match.position.playing if match.abandoned else frozenset())
    return [seat for seat in sorted(gone) if not table.ran_out_of_time(seat)]


def why_it_ended(scene: Scene) -> str:
    """For a result, where somebody did not play to the end."""
    return text.lines(_resignations(scene), _timeouts(scene))


def _resignations(scene: Scene) -> str:
    table = scene.table
    names = [f"**{scene.name(table.seats[seat].player)}**" for seat in resigned(table)]
    # A night's list marks them, and an older table cannot tell resigning from sitting idle.
    if not names or table.terms.night or not table.terms.tuning.marks_idlers:
        return ""
    if len(table.seats) == 1:
        words = tr("{player} resigned, so the game was scored as it stood.", player=names[0])
    else:
        words = tr_n(
            "{players} resigned.", "{players} resigned.", len(names), players=Listed(names)
        )
    return f"🏳️ {words}"


def _idled(table: Table, player: str) -> str:
    if table.terms.untimed and table.people[1:]:
        return tr("{player} made no move for too long, and so has forfeited.", player=player)
    return tr("{player} left the game idle for too long, which ended it.", player=player)


def _timeouts(scene: Scene) -> str:
    table = scene.table
    gone = [seat for n, seat in enumerate(table.seats) if table.ran_out_of_time(n)]
    if not gone:
        return ""
    if table.game_on.abandoned and len(gone) > 1:
        return "⌛ " + tr(
            "Everybody who was left ran out of time, so the game was scored as it stood."
        )
    names = {seat.player: f"**{scene.name(seat.player)}**" for seat in gone}
    lines = [_idled(table, names.pop(seat.player)) for seat in gone if seat.idled]
    if names and not table.terms.night:
        lines.append(
            tr_n(
                "{players} ran out of time on {turns} turns in a row, and so has forfeited.",
                "{players} ran out of time on {turns} turns in a row, and so have forfeited.",
                len(names),
                players=Listed(names.values()),
                turns=table.terms.tuning.misses_to_forfeit,
            )
        )
    return "\n".join(f"⌛ {line}" for line in lines)
