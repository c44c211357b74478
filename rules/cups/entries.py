"""Joining a cup and leaving it, and what its host can do."""

from dataclasses import replace

from rules.cups import bracket
from rules.cups.actions import Cancel, Join, Leave, Remove, Reseal, Start
from rules.cups.stakes import call_off
from rules.cups.state import Cup, Ending, Entrant, Phase, Stage, Why
from rules.dice import Dice
from rules.refusal import Refusal, Stale
from rules.text.messages import msg, msg_n


def join(cup: Cup, action: Join) -> Cup:
    most = cup.terms.limits.most_entrants
    if action.player in cup.players:
        raise Refusal(msg("You have already joined this cup."), code="already-in-cup")
    if cup.phase is not Phase.ENTRIES:
        raise Refusal(msg("The draw has been made, so nobody else can join."), code="cup-drawn")
    if len(cup.entrants) >= most:
        raise Refusal(
            msg_n(
                "This cup is full: it has {count} place.",
                "This cup is full: it has {count} places.",
                most,
            ),
            code="cup-full",
        )
    return replace(cup, entrants=(*cup.entrants, Entrant(action.player, action.entropy)))


def leave(cup: Cup, action: Leave) -> Cup:
    if action.player not in cup.players or action.player in cup.gone:
        raise Refusal(msg("You are not in this cup."), code="not-in-cup")
    if cup.phase is Phase.PLAYING and not action.may_forfeit:
        raise Refusal(
            msg("The draw has been made, so leaving now would forfeit your ante and any prize."),
            code="leaving-forfeits-cup",
        )
    return remove(cup, Remove(action.player, contested=action.contested))


def remove(cup: Cup, action: Remove) -> Cup:
    player = action.player
    if player not in cup.players or player in (cup.erased if action.erased else cup.gone):
        raise Stale
    if cup.phase is Phase.ENTRIES:
        return replace(cup, entrants=tuple(e for e in cup.entrants if e.player != player))
    match = cup.next_match(player)
    erased = cup.erased | {player} if action.erased else cup.erased
    cup = replace(cup, gone=cup.gone | {player}, erased=erased)
    # A match that still waits for an opponent is decided when they are known.
    if match is None or match.stage is Stage.AHEAD:
        return cup
    if action.contested and match.stage is Stage.PLAYING:
        match = replace(match, contested=True)
    opponent = tuple(other for other in match.people if other != player)
    return bracket.put(cup, bracket.decided(match, Ending.LEFT, opponent))


def start(cup: Cup, action: Start, dice: Dice) -> Cup:
    fewest = cup.terms.limits.fewest_entrants
    if cup.phase is not Phase.ENTRIES:
        raise Stale
    # Otherwise a host could knock out everyone who was coming at the stated time.
    if cup.terms.starts_at is not None:
        raise Refusal(
            msg("This cup has a starting time, and starts by itself."), code="cup-starts-itself"
        )
    if action.player != cup.host:
        raise Refusal(msg("Only the host can start the cup."), code="cannot-start-cup")
    if len(cup.entrants) < fewest:
        raise Refusal(
            msg_n(
                "A cup needs at least {count} person. Wait for more to join.",
                "A cup needs at least {count} people. Wait for more to join.",
                fewest,
            ),
            code="cup-too-few",
        )
    return bracket.draw(cup, action.ratings, action.entropy, dice)


def reseal(cup: Cup, action: Reseal) -> Cup:
    if cup.phase is not Phase.ENTRIES:
        raise Stale
    return replace(cup, commitment=action.commitment)


def cancel(cup: Cup, action: Cancel) -> Cup:
    if action.player == cup.host and cup.phase is Phase.ENTRIES:
        return call_off(cup, Why.CANCELLED)
    if action.moderator and action.player not in cup.players:
        return call_off(cup, Why.MODERATOR)
    if cup.phase is Phase.ENTRIES:
        raise Refusal(
            msg("Only the host, or a moderator with no stake, can cancel this cup."),
            code="cannot-cancel-cup",
        )
    raise Refusal(
        msg("The draw has been made, so only a moderator with no stake can cancel this cup."),
        code="cannot-cancel-drawn-cup",
    )
