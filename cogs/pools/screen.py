"""A pool's public message: what it is about, how it stands, and what can be done next."""

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.badge_wording import announcement
from cogs.kit.escaping import MOST_CHARACTERS, clip
from cogs.kit.screen import FELT, GOLD, GREY, Button, Row, Screen, button, divider, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.pools import card, hearing, standing
from cogs.pools.view import PoolView, event_name, question
from rules.pools import Kind, Phase, Pool, Why
from rules.text.messages import Moment, msg, msg_in

KINDS = {
    Kind.PICK: msg_in("a kind of pool", "Pick"),
    Kind.SWEEPSTAKE: msg_in("a kind of pool", "Sweepstake"),
    Kind.CLOSEST: msg_in("a kind of pool", "Closest guess"),
    Kind.CARD: msg_in("a kind of pool", "Football card"),
}
WHY_REFUNDED = {
    Why.CANCELLED: msg("The host cancelled this pool."),
    Why.MODERATOR: msg("A moderator cancelled this pool."),
    Why.TOO_FEW: msg("Fewer than two people entered."),
    Why.NOBODY_WON: msg("Nobody backed the winner."),
    Why.UNSETTLED: msg("Nobody settled this pool in time."),
    Why.EVENT_CALLED_OFF: msg("What this pool was on has been called off."),
    Why.NO_WINNER: msg("There was no winner."),
    Why.UNREACHABLE: msg("The bot could no longer show this pool."),
    Why.FAULT: msg("Something went wrong at our end."),
}

_ICONS = {Kind.PICK: "🎯", Kind.SWEEPSTAKE: "🎟️", Kind.CLOSEST: "🔢", Kind.CARD: "⚽"}
_MOST_OUTCOME_BUTTONS = 4
_LONGEST_LABEL = 20
_WIDTHS = (80, 40, *text.SHORTER_NAMES)


def public_screen(view: PoolView) -> Screen:
    pool = view.pool
    heading = f"### {_ICONS[pool.terms.kind]} {question(pool)}"
    status, footer = _status(view), _footer(view)
    room = MOST_CHARACTERS - text.length(heading + status + footer)
    for width in _WIDTHS:
        if text.length(body := text.lines(*standing.rows(view, width))) <= room:
            break
    accent = FELT if pool.is_running else GOLD if pool.paid else GREY
    return Screen(
        heading, body, divider() if body else None, status, *_buttons(view), footer, accent=accent
    )


def refunded(pool: Pool) -> str:
    assert pool.why
    why = translate(WHY_REFUNDED[pool.why])
    if pool.terms.kind is Kind.CARD and pool.why is Why.NOBODY_WON:
        why = tr("Nobody had any right.")
    if pool.terms.kind is Kind.CARD and not pool.terms.entry:
        return why
    return " ".join([why, tr("Every stake has been refunded.")])


def result(view: PoolView) -> str:
    assert view.pool.verdict
    return hearing.result(view, view.pool.verdict.answers)


def settle(pool: Pool) -> Button:
    style = ButtonStyle.secondary if pool.hearing.posted else ButtonStyle.primary
    return button(tr_in("button", "Settle"), "pool-settle", pool.number, style=style)


def again(pool: Pool) -> Button | None:
    label = tr_in("button: open another pool like this one", "Again")
    return None if pool.terms.event else button(label, "pool-again", pool.number)


def look_closer(pool: Pool) -> Button | None:
    """At what the close has made public: a sweepstake's draw, or the picks on a card."""
    if pool.terms.kind is Kind.CARD and pool.closed_at is not None and pool.stakes:
        return button(tr_in("button: see everybody's", "Picks"), "card-picks", pool.number)
    return button(tr_in("button", "Verify"), "verify-draw", pool.number) if pool.draw else None


def _status(view: PoolView) -> str:
    pool, verdict = view.pool, view.pool.verdict
    if pool.phase is Phase.OPEN:
        return text.lines(standing.pot(view), _closing(pool), hearing.due(pool))
    if pool.phase is Phase.CLOSED:
        return text.lines(*card.leaders(view), standing.pot(view), hearing.status(view))
    outcome = None
    if verdict and verdict.by:
        outcome = tr(
            "🏁 Result: {result}, posted by {player}",
            result=result(view),
            player=view.name(verdict.by),
        )
    elif verdict:
        outcome = tr("🏁 Result: {result}", result=result(view))
    payouts = standing.winners(view) if pool.paid else [refunded(pool)]
    # A pool can also be called off while a ruling waits.
    ruling = pool.hearing.ruling
    refunded_by_ruling = ruling and not ruling.answers and pool.why is Why.MODERATOR
    ruled = hearing.staked_ruling(view) if verdict or refunded_by_ruling else None
    badges = announcement(view.new_badges, view.people)
    tipsters = "-# " + tr("The biggest card of its week so far, so it counts for Tipsters.")
    return text.lines(
        outcome, ruled, *payouts, badges, tipsters if view.counts_for_tipsters else None
    )


def _closing(pool: Pool) -> str:
    closes_at = pool.terms.closes_at
    if closes_at is None:
        return tr("⏳ It closes when play starts.")
    if pool.nudge_at is None:
        return tr("🔔 **Last bets!** It closes {when}.", when=Moment(closes_at))
    times = {"time": Moment(closes_at, "F"), "when": Moment(closes_at)}
    if pool.terms.event:
        return tr("⏳ It closes on {time} ({when}), or when play starts.", **times)
    return tr("⏳ It closes on {time} ({when}).", **times)


def _footer(view: PoolView) -> str:
    pool = view.pool
    parts = [
        tr("Pool {number}", number=pool.number),
        translate(KINDS[pool.terms.kind]),
        event_name(pool.terms.event) if pool.terms.event else None,
        tr("hosted by {player}", player=view.name(pool.host)),
    ]
    if pool.terms.kind is Kind.SWEEPSTAKE:
        parts.append(tr("a fair draw, sealed as {seal}…", seal=pool.commitment[:12]))
    return "-# " + " · ".join(filter(None, parts))


def _buttons(view: PoolView) -> list[Row]:
    pool, number = view.pool, view.number
    if not pool.is_running:
        return rows([look_closer(pool), again(pool)])
    cancel = button(tr_in("button", "Cancel"), "pool-cancel", number)
    if pool.phase is Phase.OPEN:
        withdraw = button(tr_in("button", "Withdraw"), "pool-withdraw", number)
        close = button(tr_in("button: take no more entries", "Close"), "pool-close", number)
        expect = button(tr("Result date"), "pool-expect", number)
        may_expect = pool.is_untouched and not pool.terms.event
        first = withdraw if pool.stakes else expect if may_expect else None
        return [*rows(_enter(view), 2), *rows([first, close, cancel])]
    posted = pool.hearing.posted
    retract = button(tr_in("button", "Withdraw result"), "pool-retract", number) if posted else None
    others = [None if pool.terms.event else settle(pool), retract, look_closer(pool), cancel]
    return [*rows(hearing.answers(pool)), *rows(others)]


def _enter(view: PoolView) -> list[Button | None]:
    pool, enter = view.pool, tr_in("button: enter a pool", "Enter")

    def entering(label: str, outcome: int = 0) -> Button:
        return button(label, "pool-enter", pool.number, outcome, style=ButtonStyle.primary)

    if pool.terms.kind is Kind.PICK and len(pool.outcomes) <= _MOST_OUTCOME_BUTTONS:
        names = {n: clip(view.plain_outcome(n), _LONGEST_LABEL) for n in pool.outcomes}
        if len(set(names.values())) == len(names):
            return [entering(f"{enter} · {name}", n) for n, name in names.items()]
    has_places = pool.terms.kind is Kind.SWEEPSTAKE and not pool.terms.event
    return [] if has_places and len(pool.stakes) >= len(pool.outcomes) else [entering(enter)]
