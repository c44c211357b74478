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
from rules.pools.state import Stake
from rules.pools.terms import LONGEST_OUTCOME, LONGEST_QUESTION, PRIZES
from rules.text.messages import Number, Tokens, msg
from rules.text.typed import plain

LONGEST_OUTCOMES = 4_000
"""All that a field of a form can hold."""
WHEN_DECIDED = msg("When the result will be known, such as sunday 7pm or 40 days.")

_LONGEST_TITLE, _LONGEST_HELP, _LONGEST_ANSWER = 45, 100, 60
_ONE_PRIZE = "winner"
_WITH_PRIZES = msg("A sweepstake whose first places share the pot, in per cent.")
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
    decided: str = ""

    @property
    def is_free(self) -> bool:
        return plain(self.entry).strip() in ("", "0")

    def kind_and_prizes(self, *, on_an_event: bool = False) -> tuple[Kind, str]:
        """A kind that was left out follows from the rest."""
        kind, _, prizes = self.kind.partition(" ")
        prizes = prizes if prizes in PRIZES else _ONE_PRIZE
        if kind in list(Kind):
            return Kind(kind), prizes
        if prizes == _ONE_PRIZE and self.is_free:
            return Kind.PICK, prizes
        return Kind.SWEEPSTAKE if self.outcomes.strip() or on_an_event else Kind.CLOSEST, prizes


def kind_with(kind: str, prizes: str) -> str:
    """A form holds only five fields, so these two share one."""
    return kind if prizes == _ONE_PRIZE else f"{kind} {prizes}"


def opening(draft: Draft) -> ui.Modal:
    """There is room for `decided` only in place of the kind, which then goes in the form's id."""
    is_card = draft.kind == Kind.CARD
    return _form(
        tr("Open a pool"),
        custom_id("pool-opened-as", draft.kind) if draft.decided else custom_id("pool-opened"),
        _field(
            tr_in("of a football card", "Title") if is_card else tr("Question"),
            "question",
            draft.question,
            required=False,
            most=LONGEST_QUESTION,
        ),
        None if draft.decided else _kinds(draft),
        _field(
            tr("Fixtures") if is_card else tr("Outcomes"),
            "outcomes",
            draft.outcomes,
            tr("One on each line, such as Rovers v United.")
            if is_card
            else tr("One on each line. For a card, its fixtures. For a closest guess, none."),
            required=is_card,
            most=LONGEST_OUTCOMES,
        ),
        _field(
            tr_in("what it costs to enter a pool", "Entry"),
            "entry",
            draft.entry,
            tr("What everyone pays. Leave it empty for a pick, or a free card."),
            required=False,
        ),
        _field(
            tr("Closes"),
            "closes",
            draft.closes,
            tr("Such as 10m, 2 hours or saturday 3pm. It is 24 hours unless you say."),
            required=False,
        ),
        _decided(draft.decided) if draft.decided else None,
    )


def expecting(shown: PoolView) -> ui.Modal:
    return _form(plain_question(shown.pool), custom_id("pool-expected", shown.number), _decided(""))


def _decided(typed: str) -> ui.Label[ui.Modal]:
    return _field(tr("Result date"), "decided", typed, translate(WHEN_DECIDED), required=False)


def _kinds(draft: Draft) -> ui.Label[ui.Modal]:
    chosen, chosen_prizes = draft.kind_and_prizes()
    options = [
        discord.SelectOption(
            label=translate(name) if prizes == _ONE_PRIZE else f"{translate(name)} · {prizes}",
            value=kind_with(kind, prizes),
            description=translate(_HOW_EACH_WORKS[kind] if prizes == _ONE_PRIZE else _WITH_PRIZES),
            default=kind is chosen and (prizes == chosen_prizes or kind is not Kind.SWEEPSTAKE),
        )
        for kind, name in KINDS.items()
        for prizes in (PRIZES if kind is Kind.SWEEPSTAKE else [_ONE_PRIZE])
    ]
    menu = ui.Select[ui.Modal](custom_id="kind", options=options)
    return ui.Label(text=tr_in("of a pool", "Kind"), component=menu)


def entering(shown: PoolView, player: int, wallet: int, outcome: int | None) -> ui.Modal:
    """`outcome` is given if its button was pressed."""
    pool = shown.pool
    verb = custom_id("pool-entered", pool.number, outcome or 0)
    if pool.terms.kind is Kind.CLOSEST:
        cost = tr("It costs {entry} to enter.", entry=Tokens(pool.terms.entry, markup=False))
        return _form(plain_question(pool), verb, _field(tr("Your guess"), "guess", "", cost))
    stake, has = pool.stakes.get(player), Tokens(wallet, markup=False)
    how = _how_to_stake(has, stake, outcome)
    amount = _field(tr("Amount to add") if stake else tr("Amount"), "amount", "", how, not stake)
    if outcome:
        return _form(tr("Back {outcome}", outcome=shown.plain_outcome(outcome)), verb, amount)
    choices = (player,) if player in pool.players else pool.outcomes
    chosen = stake.on if stake else player if player in pool.players else None
    return _form(plain_question(pool), verb, _choice(shown, tr("Outcome"), choices, chosen), amount)


def _how_to_stake(has: Tokens, stake: Stake | None, outcome: int | None) -> str:
    if stake is None:
        return tr("You have {has}. Type a number, half or all.", has=has)
    values = {"has": has, "stake": Number(stake.amount)}
    if not outcome:
        return tr("You have {has}. Your stake of {stake} goes wherever you choose.", **values)
    if outcome == stake.on:
        return tr("You have {has}. This adds to your stake of {stake}.", **values)
    return tr("You have {has}. Your stake of {stake} moves to this outcome.", **values)


def settling(shown: PoolView) -> ui.Modal:
    pool, places = shown.pool, len(shown.pool.terms.prizes)
    if pool.terms.kind is Kind.CLOSEST:
        answers = [_field(tr("The true number"), "number")]
    else:
        labels = (tr("The winning outcome"), tr("Second place"), tr("Third place"))
        answers = [_choice(shown, labels[n], pool.outcomes, None, n) for n in range(places)]
    return _form(plain_question(pool), custom_id("pool-settled", pool.number), *answers)


def fields_for(place: int) -> tuple[str, str]:
    """The names of an outcome's menu, and of the box that stands in for one that is too long."""
    return f"outcome{place or ''}", f"name{place or ''}"


def _choice(
    shown: PoolView, label: str, outcomes: tuple[int, ...], chosen: int | None, place: int = 0
) -> ui.Label[ui.Modal]:
    in_a_menu, typed = fields_for(place)
    if len(outcomes) > MENU_SIZE:
        name = shown.plain_outcome(chosen) if chosen else ""
        return _field(
            label, typed, name, tr("Type the name, or a part of it."), most=LONGEST_OUTCOME
        )
    options = [
        discord.SelectOption(label=shown.plain_outcome(n), value=str(n), default=n == chosen)
        for n in outcomes
    ]
    return ui.Label(text=label, component=ui.Select(custom_id=in_a_menu, options=options))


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


def _form(title: str, verb: str, *fields: ui.Label[ui.Modal] | None) -> ui.Modal:
    form = ui.Modal(title=clip(title, _LONGEST_TITLE), custom_id=verb)
    for field in filter(None, fields):
        form.add_item(field)
    return form
