"""The form that takes a side bet, and the slip that says what it would return."""

from collections.abc import Sequence

import discord
from discord import ui

from cogs.kit.screen import MENU_SIZE, Screen, button, custom_id, menu, rows
from cogs.kit.voice import tr, tr_in
from cogs.table.screens.scene import Scene
from rules import pots
from rules.pots import Bet
from rules.table import Table
from rules.text.messages import Number, Tokens

_EXAMPLE = 10


def form(scene: Scene, punter: int) -> ui.Modal:
    table = scene.table
    own, runners = _own_bet(table, punter), _open_to(table, punter)
    menu_of_players: ui.Item[ui.Modal]
    if len(runners) > MENU_SIZE:
        verb, menu_of_players = "back-user", ui.UserSelect(custom_id="on")
    else:
        choices = [
            discord.SelectOption(
                label=scene.plain_name(runner),
                value=str(runner),
                description=_prospect(table, own, runner),
                default=runner == own.on if own else not runners[1:],
            )
            for runner in runners
        ]
        verb, menu_of_players = "back", ui.Select(custom_id="on", options=choices)
    amount = ui.TextInput[ui.Modal](custom_id="amount", placeholder=str(_EXAMPLE), max_length=20)
    moving = (
        tr("If you pick somebody else, this bet replaces your last.")
        if own and runners[1:]
        else None
    )
    adding = (
        tr("You have {stake} on. Add to it, or type 0 to withdraw it.", stake=Number(own.amount))
        if own
        else None
    )
    modal = ui.Modal(title=tr("Back a player"), custom_id=custom_id(verb, table.number))
    modal.add_item(ui.Label(text=tr("Player"), description=moving, component=menu_of_players))
    return modal.add_item(ui.Label(text=tr("Amount"), description=adding, component=amount))


def slip(scene: Scene, punter: int) -> Screen:
    table = scene.table
    own = _own_bet(table, punter)
    if own is None:
        return Screen(tr("You have no bet at this table now. Your stake is back in your wallet."))
    name, paid = scene.name(own.on), _return_of(table.bets, own)
    stake = tr("You have {stake} on {player}.", stake=Tokens(own.amount, bold=True), player=name)
    prospect = (
        tr("As the bets stand, it returns {paid} if they win.", paid=Tokens(paid, bold=True))
        if paid > own.amount
        else tr("Until somebody backs another player, it can only return your stake.")
    )
    others = {str(n): scene.plain_name(n) for n in _open_to(table, punter) if n != own.on}
    return Screen(
        f"{stake} {prospect}",
        menu(tr("Move it to another player"), others, "move-bet", table.number)
        if 0 < len(others) <= MENU_SIZE
        else None,
        *rows([button(tr_in("button", "Withdraw"), "withdraw-bet", table.number)]),
    )


def _own_bet(table: Table, punter: int) -> Bet | None:
    return next((bet for bet in table.bets if bet.punter == punter), None)


def _open_to(table: Table, punter: int) -> tuple[int, ...]:
    return (punter,) if punter in table.runners else table.runners


def _return_of(bets: Sequence[Bet], bet: Bet) -> int:
    """With its stake, if its player wins alone."""
    return pots.share_pool(bets, [bet.on])[bets.index(bet)]


def _prospect(table: Table, own: Bet | None, runner: int) -> str | None:
    others = [bet for bet in table.bets if bet is not own]
    if not others:
        return None
    bet = own if own and own.on == runner else Bet(0, runner, _EXAMPLE)
    paid = _return_of(table.bets if bet is own else [*others, bet], bet)
    return tr("{stake} would return {paid} now", stake=Number(bet.amount), paid=Number(paid))
