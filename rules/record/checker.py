"""Checking a record: derive every die, replay every move, and confirm the result."""

from dataclasses import replace

from rules.daily import advance_in_step
from rules.dice import DerivedDice, resealed
from rules.games import GAMES
from rules.games.game import Game, Move, Setting
from rules.games.match import Absent, Event, Match, Moved, advance
from rules.pots import share_pot
from rules.record.reader import Unreadable
from rules.record.seal import Record, seals
from rules.record.writer import result_of
from rules.refusal import Refusal
from rules.table import Terms
from rules.table.terms import options_of, usual_today
from rules.table.tuning import Tuning, first_usual
from rules.text.messages import msg


class Mismatch(Exception):
    """The record is not true. The text says where it first goes wrong."""


def check(record: Record) -> Match:
    """The finished match of a record that `loads` has read. Raises Mismatch, or Unreadable."""
    dice = DerivedDice(bytes.fromhex(record["secret"]))
    if dice.commitment != record["commitment"]:
        raise Mismatch(f"the secret's hash is {dice.commitment}, which is not the commitment")
    intact = (part["seal"] == mark for part, mark in seals(record))
    if not next(intact):
        raise Mismatch("the game, options, setting, seats or salt were changed after sealing")
    terms, match = _begin(record, dice)

    for number, event in enumerate(record["events"], 1):
        if "secret" in event:
            later = DerivedDice(bytes.fromhex(event["secret"]))
            dice = replace(dice, later=(later.secret,))
            match = replace(match, salt=resealed(match.salt, later.commitment))
        match = _replay(match, number, event, dice, daily=record.get("daily", False))
        if not next(intact):
            raise Mismatch(f"{_named(number, event)} was changed after sealing")
    if not match.over:
        raise Mismatch(f"the events stop after event {len(record['events'])}, before the game ends")

    seats = len(record["seats"])
    ante = terms.ante if seats > 1 else 0
    prizes = share_pot(ante * seats, match.places, match.forfeited, terms.percents)
    for name, found in result_of(match, ante, prizes).items():
        if (stated := record["result"][name]) != found:
            raise Mismatch(f"the result gives {name} {stated}, but the game gives {found}")
    if not next(intact):
        raise Mismatch("the result's seal does not match")
    return match


def _begin(record: Record, dice: DerivedDice) -> tuple[Terms, Match]:
    if record["game"] not in GAMES:
        raise Unreadable(f"this pubdice has no game called {record['game']}")
    setting, seats = Setting(**record["setting"]), record["seats"]
    try:
        tuning = _tuning(GAMES[record["game"]], record.get("tuning", {}))
        terms = Terms(record["game"], night=setting.night, tuning=tuning).agree(record["options"])
        rules = terms.game.rules(terms.chosen, setting)
        if len(seats) > rules.most_seats:
            raise Refusal(
                msg("They seat only {most}.", most=rules.most_seats), code="record-too-many-seats"
            )
        rules.check_seats(len(seats), starting=True)
    except Refusal as refusal:
        raise Unreadable(f"this pubdice cannot play its rules ({refusal})") from None
    if record.get("daily") and len(seats) > 1:
        raise Unreadable("a daily box has only one seat")
    computers = frozenset(seat for seat, who in enumerate(seats) if who == "computer")
    return terms, Match.begin(rules, len(seats), computers, record["salt"], dice)


def _tuning(game: Game, stated: Record) -> Tuning:
    """What a record leaves out is 1.0's."""
    tuning = Tuning(usual=stated.get("usual", {}))
    tuning = replace(tuning, podium=tuple(stated.get("podium", tuning.podium)))
    if sum(tuning.podium) != 100:
        raise Refusal(msg("Its prizes do not add up to 100%."), code="record-bad-prizes")
    known = usual_today(game)
    options = {o.name: o for night in (False, True) for o in options_of(game, night=night)}
    for name, value in tuning.usual.items():
        if type(value) is not type(known.get(name)):
            raise Refusal(
                msg("Its tuning has a name or a kind of value that this game lacks."),
                code="record-bad-tuning",
            )
        if name not in options:
            if isinstance(value, int) and value < 0:
                raise Refusal(
                    msg("`{name}` cannot be negative.", name=name), code="record-negative-tuning"
                )
        # A default may lie outside what can be typed, as `limit`'s does.
        elif value not in (known[name], first_usual(game.name).get(name)):
            options[name].check(value)
    return tuning


def _replay(match: Match, number: int, event: Record, dice: DerivedDice, *, daily: bool) -> Match:
    try:
        step = (advance_in_step if daily else advance)(match, _event(event), dice)
    except Refusal as refusal:
        raise Mismatch(f"{_named(number, event)} breaks the rules ({refusal})") from None
    if (stated := event.get("dice", [])) != (derived := list(step.dice)):
        raise Mismatch(f"{_named(number, event)} has dice {stated}, but the secret gives {derived}")
    return step.after


def _event(event: Record) -> Event:
    if "move" not in event:
        return Absent(frozenset(event["timed_out"]), frozenset(event["forfeited"]))
    try:
        return Moved(event["seat"], Move.parse(event["move"]))
    except ValueError:
        raise Refusal(msg("That is not a move."), code="record-bad-move") from None


def _named(number: int, event: Record) -> str:
    what = f"seat {event['seat']}: {event['move']}" if "move" in event else "a timeout or forfeit"
    return f"event {number} ({what})"
