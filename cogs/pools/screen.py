"""A pool's public message: what it is about, how it stands, and what can be done next."""

from discord import ButtonStyle

from cogs.badge_wording import announcement
from cogs.kit import text
from cogs.kit.screen import FELT, GOLD, GREY, Button, Row, Screen, button, divider, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.pools import standing
from cogs.pools.view import PoolView, event_name, question
from rules.messages import Code, Listed, Moment, msg, msg_in
from rules.pools import Kind, Phase, Pool, Why, settling, timing

KINDS = {
    Kind.PICK: msg_in("a kind of pool", "Pick"),
    Kind.SWEEPSTAKE: msg_in("a kind of pool", "Sweepstake"),
    Kind.CLOSEST: msg_in("a kind of pool", "Closest guess"),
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

_ICONS = {Kind.PICK: "🎯", Kind.SWEEPSTAKE: "🎟️", Kind.CLOSEST: "🔢"}
_MOST_OUTCOME_BUTTONS = 4
_LONGEST_LABEL = 20
_WIDTHS = (80, 40, *text.SHORTER_NAMES)


def public_screen(view: PoolView) -> Screen:
    pool = view.pool
    heading = f"### {_ICONS[pool.terms.kind]} {question(pool)}"
    status, footer = _status(view), _footer(view)
    room = text.MOST_CHARACTERS - text.length(heading + status + footer)
    for width in _WIDTHS:
        if text.length(body := text.lines(*standing.rows(view, width))) <= room:
            break
    accent = FELT if pool.is_live else GOLD if pool.paid else GREY
    return Screen(
        heading, body, divider() if body else None, status, *_buttons(view), footer, accent=accent
    )


def refunded(pool: Pool) -> str:
    assert pool.why
    return " ".join([translate(WHY_REFUNDED[pool.why]), tr("Every stake has been refunded.")])


def result(view: PoolView) -> str:
    """The winning outcomes, or the number."""
    assert view.pool.verdict
    return translate(Listed(f"**{view.outcome(each)}**" for each in view.pool.verdict.answers[:5]))


def _status(view: PoolView) -> str:
    pool, verdict = view.pool, view.pool.verdict
    if pool.phase is Phase.OPEN:
        return text.lines(standing.pot(view), _closing(pool))
    if pool.phase is Phase.CLOSED:
        return text.lines(standing.pot(view), *_waiting(view))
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
    return text.lines(outcome, *payouts, announcement(view.new_badges, view.people))


def _closing(pool: Pool) -> str:
    closes_at = pool.terms.closes_at
    if closes_at is None:
        return tr("⏳ It closes when play starts.")
    if pool.nudge_at is None:
        return tr("🔔 **Last bets!** It closes {when}.", when=Moment(closes_at))
    if pool.terms.event:
        return tr("⏳ It closes {when}, or when play starts.", when=Moment(closes_at))
    return tr("⏳ It closes {when}.", when=Moment(closes_at))


def _waiting(view: PoolView) -> list[str]:
    pool, verdict = view.pool, view.pool.verdict
    refund_at, anyone_at = timing.refund_at(pool), settling.entrants_may_settle_at(pool)
    if refund_at is None or anyone_at is None:
        return [tr("🔒 Closed. It pays by itself when there is a winner.")]
    if verdict is None:
        return [
            tr("🔒 Closed. {host} will post the result.", host=view.name(pool.host)),
            "-# " + tr("Any entrant can post it from {time}.", time=Moment(anyone_at, "f")),
        ]
    claim = tr(
        "⚖️ {player} says that the result is {result}.",
        player=view.name(verdict.by or pool.host),
        result=result(view),
    )
    if verdict.disputed_by:
        return [
            claim,
            tr(
                "**{player} disputes it**, so a moderator with no stake must decide.",
                player=view.name(verdict.disputed_by),
            ),
            "-# " + tr("If none does, every stake comes back {when}.", when=Moment(refund_at)),
        ]
    return [
        claim,
        tr_n(
            "It pays {when}, or as soon as {count} more entrant agrees.",
            "It pays {when}, or as soon as {count} more entrants agree.",
            len(verdict.awaited),
            when=Moment(verdict.pays_at or refund_at),
        ),
    ]


def _footer(view: PoolView) -> str:
    pool = view.pool
    parts = [
        tr("Pool {number}", number=pool.number),
        translate(KINDS[pool.terms.kind]),
        event_name(pool.terms.event) if pool.terms.event else None,
        tr("hosted by {player}", player=view.name(pool.host)),
    ]
    if pool.terms.kind is Kind.SWEEPSTAKE:
        parts.append(tr("draw seal {seal}", seal=Code(pool.commitment[:12])))
    return "-# " + " · ".join(filter(None, parts))


def _buttons(view: PoolView) -> list[Row]:
    pool, number = view.pool, view.number
    verify = button(tr_in("button", "Verify"), "verify-draw", number) if pool.draw else None
    if not pool.is_live:
        return rows([verify])
    cancel = button(tr_in("button", "Cancel"), "pool-cancel", number)
    if pool.phase is Phase.OPEN:
        withdraw = button(tr_in("button", "Withdraw"), "pool-withdraw", number)
        close = button(tr_in("button: take no more entries", "Close"), "pool-close", number)
        return [*rows(_enter(view), 2), *rows([withdraw if pool.stakes else None, close, cancel])]
    if pool.terms.event:
        return rows([verify, cancel])
    waits = pool.verdict is not None and not pool.disputed
    style = ButtonStyle.secondary if waits else ButtonStyle.primary
    answers = [
        button(tr_in("button", "Agree"), "pool-agree", number, style=ButtonStyle.success),
        button(tr_in("button", "Dispute"), "pool-dispute", number, style=ButtonStyle.danger),
    ]
    settle = button(tr_in("button", "Settle"), "pool-settle", number, style=style)
    return [*rows(answers if waits else []), *rows([settle, verify, cancel])]


def _enter(view: PoolView) -> list[Button | None]:
    pool, enter = view.pool, tr_in("button: enter a pool", "Enter")

    def entering(label: str, outcome: int = 0) -> Button:
        return button(label, "pool-enter", pool.number, outcome, style=ButtonStyle.primary)

    if pool.terms.kind is Kind.PICK and len(pool.outcomes) <= _MOST_OUTCOME_BUTTONS:
        names = {n: text.clip(view.plain_outcome(n), _LONGEST_LABEL) for n in pool.outcomes}
        if len(set(names.values())) == len(names):
            return [entering(f"{enter} · {name}", n) for n, name in names.items()]
    has_places = pool.terms.kind is Kind.SWEEPSTAKE and not pool.terms.event
    return [] if has_places and len(pool.stakes) >= len(pool.outcomes) else [entering(enter)]
