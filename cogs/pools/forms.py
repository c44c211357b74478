"""The forms that open, enter and settle a pool."""

from typing import NamedTuple

import discord
from discord import ui

from cogs.kit.escaping import clip
from cogs.kit.screen import MENU_SIZE, custom_id
from cogs.kit.voice import tr, tr_in, translate
from cogs.pools.screen import KINDS
from cogs.pools.view import PoolView, plain_question
from rules.pools import Kind
from rules.pools.terms import LONGEST_QUESTION
from rules.text.messages import Number, Tokens, msg

LONGEST_OUTCOMES = 4_000
"""All that a field of a form can hold."""

_LONGEST_TITLE, _LONGEST_HELP, _LONGEST_ANSWER = 45, 100, 60
_HOW_EACH_WORKS = {
    Kind.PICK: msg("Back an outcome with any amount."),
    Kind.SWEEPSTAKE: msg("Pay the entry, and the dice deal you an outcome."),
    Kind.CLOSEST: msg("Pay the entry, and guess a number."),
    Kind.CARD: msg("Pick home, draw or away in each fixture."),
}


class Draft(NamedTuple):
    """What was typed to open a pool. Each is named as its field of the form is."""

    question: str = ""
    outcomes: str = ""
    kind: str = ""
    entry: str = ""
    closes: str = ""


def opening(draft: Draft) -> ui.Modal:
    kinds = [
        discord.SelectOption(
            label=translate(name),
            value=kind.value,
            description=translate(_HOW_EACH_WORKS[kind]),
            default=kind == (draft.kind or Kind.PICK),
        )
        for kind, name in KINDS.items()
    ]
    return _form(
        tr("Open a pool"),
        custom_id("pool-opened"),
        _field(tr("Question"), "question", draft.question, most=LONGEST_QUESTION),
        ui.Label(
            text=tr_in("of a pool", "Kind"), component=ui.Select(custom_id="kind", options=kinds)
        ),
        _field(
            tr("Outcomes"),
            "outcomes",
            draft.outcomes,
            tr("With commas, or one on each line. Leave it empty for a closest guess."),
            required=False,
            most=LONGEST_OUTCOMES,
        ),
        _field(
            tr_in("what it costs to enter a pool", "Entry"),
            "entry",
            draft.entry,
            tr("What everyone pays. Leave it empty for a pick."),
            required=False,
        ),
        _field(
            tr("Closes"),
            "closes",
            draft.closes,
            tr("Such as 10m, 2 hours or saturday 3pm. It is 24 hours unless you say."),
            required=False,
        ),
    )


def entering(shown: PoolView, player: int, wallet: int, outcome: int | None) -> ui.Modal:
    """`outcome` is given if its button was pressed."""
    pool = shown.pool
    verb = custom_id("pool-entered", pool.number, outcome or 0)
    if pool.terms.kind is Kind.CLOSEST:
        cost = tr("It costs {entry} to enter.", entry=Tokens(pool.terms.entry, markup=False))
        return _form(plain_question(pool), verb, _field(tr("Your guess"), "guess", "", cost))
    stake, has = pool.stakes.get(player), Tokens(wallet, markup=False)
    how = tr("You have {has}. Type a number, half or all.", has=has)
    if stake:
        how = tr(
            "You have {has}. Your stake of {stake} goes on this outcome too.",
            has=has,
            stake=Number(stake.amount),
        )
    amount = _field(tr("Amount to add") if stake else tr("Amount"), "amount", "", how, not stake)
    if outcome:
        return _form(tr("Back {outcome}", outcome=shown.plain_outcome(outcome)), verb, amount)
    choices = (player,) if player in pool.players else pool.outcomes
    chosen = stake.on if stake else player if player in pool.players else None
    return _form(plain_question(pool), verb, _choice(shown, tr("Outcome"), choices, chosen), amount)


def settling(shown: PoolView) -> ui.Modal:
    pool = shown.pool
    if pool.terms.kind is Kind.CLOSEST:
        answer = _field(tr("The true number"), "number")
    else:
        answer = _choice(shown, tr("The winning outcome"), pool.outcomes, None)
    return _form(plain_question(pool), custom_id("pool-settled", pool.number), answer)


def _choice(
    shown: PoolView, label: str, outcomes: tuple[int, ...], chosen: int | None
) -> ui.Label[ui.Modal]:
    if len(outcomes) > MENU_SIZE:
        typed = shown.plain_outcome(chosen) if chosen else ""
        return _field(tr("Player"), "name", typed, tr("Type their name, or a part of it."))
    options = [
        discord.SelectOption(label=shown.plain_outcome(n), value=str(n), default=n == chosen)
        for n in outcomes
    ]
    return ui.Label(text=label, component=ui.Select(custom_id="outcome", options=options))


def _field(
    label: str,
    name: str,
    typed: str = "",
    how: str | None = None,
    required: bool = True,
    most: int = _LONGEST_ANSWER,
) -> ui.Label[ui.Modal]:
    style = discord.TextStyle.paragraph if most > LONGEST_QUESTION else discord.TextStyle.short
    box = ui.TextInput[ui.Modal](
        custom_id=name,
        default=typed[:most] or None,
        required=required,
        max_length=most,
        style=style,
    )
    return ui.Label(text=label, description=how and clip(how, _LONGEST_HELP), component=box)


def _form(title: str, verb: str, *fields: ui.Label[ui.Modal]) -> ui.Modal:
    form = ui.Modal(title=clip(title, _LONGEST_TITLE), custom_id=verb)
    for field in fields:
        form.add_item(field)
    return form
