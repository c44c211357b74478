"""Settings and moderators' actions, in words."""

from collections.abc import Mapping
from typing import Any, assert_never

from bot.action_log import Done
from bot.nights import missed_nights
from bot.reading.zones import zone_name
from bot.roles import role_checks
from bot.roles.role_checks import Obstacle
from cogs.kit import text
from cogs.kit.escaping import escape
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.games import GAMES
from rules.text.messages import Channel, Code, Duration, Listed, Moment, Phrase, Role, Tokens, User
from storage.admin.actions import ActionKind
from storage.servers import SETTINGS


def setting(name: str, value: Any) -> str:
    """`name` is a field of `ServerSettings`."""
    words = SETTINGS[name].worded(zone_name(value) if name == "time_zone" else value)
    words = translate(words) if isinstance(words, Phrase) else escape(words)
    return f"`{name.replace('_', '-')}` {words}"


def options(chosen: Mapping[str, object]) -> str:
    typed = " ".join(f"`{name}:{value}`" for name, value in chosen.items())
    return typed or tr_in("house rules", "none")


def describe(done: Done) -> str:
    action = done.action
    who = tr("The bot") if action.moderator is None else _person(done, action.moderator)
    reason = tr("Reason: {reason}", reason=escape(action.reason)) if action.reason else None
    return " ".join(filter(None, [*_deed(done, who), reason]))


def _person(done: Done, number: int) -> str:
    """Anyone can take another's name, so the mention goes with it. It pings nobody."""
    person = done.people[number]
    return f"**{text.name(person)}**" + (f" ({User(person.user_id)})" if person.user_id else "")


def _deed(done: Done, who: str) -> list[str]:
    """Its sentences."""
    action, details = done.action, done.action.details
    whom = _person(done, action.player) if action.player else ""
    after = ""
    match action.kind:
        case ActionKind.SETTINGS:
            changes = ", ".join(setting(*each) for each in details.items())
            words = tr("{who} set {settings}.", who=who, settings=changes)
        case ActionKind.HOUSE_RULES:
            game, rules = _title(details["game"]), options(details["rules"])
            words = tr(
                "{who} set the house rules of {game}: {rules}.", who=who, game=game, rules=rules
            )
        case ActionKind.CALL_OFF:
            words = tr(
                "{who} called off game {game} in {channel}. Every stake went back.",
                who=who,
                **_table(details),
            )
            if details.get("own_stake"):
                after = tr("They had a seat or a bet there, and acted as the server's owner.")
        case ActionKind.REMOVE:
            words = tr(
                "{who} removed {player} from game {game} in {channel}.",
                who=who,
                player=whom,
                **_table(details),
            )
            after = _removal(details)
        case ActionKind.BAR:
            words = tr("{who} barred {player}.", who=who, player=whom)
            if details.get("outlasted_erasure"):
                after = tr("They have since erased their data, which does not lift a bar.")
        case ActionKind.UNBAR:
            words = tr("{who} unbarred {player}.", who=who, player=whom)
        case ActionKind.GRANT:
            amount = text.tokens(details["amount"], done.settings)
            words = tr("{who} granted {amount} to {player}.", who=who, amount=amount, player=whom)
        case ActionKind.TAKE:
            amount = text.tokens(details["amount"], done.settings)
            words = tr("{who} took {amount} from {player}.", who=who, amount=amount, player=whom)
        case ActionKind.EXPORT:
            words = tr("{who} exported the ledger.", who=who)
        case ActionKind.SEASON:
            words = tr("{who} ended season {season}.", who=who, season=details["season"])
        case ActionKind.LIVE_BOARD:
            words = tr(
                "{who} put a live board in {channel}.", who=who, channel=Channel(details["channel"])
            )
        case ActionKind.LIVE_BOARD_OFF:
            words = tr(
                "{who} took down the live board in {channel}.",
                who=who,
                channel=Channel(details["channel"]),
            )
        case ActionKind.SEASON_PLAN:
            words = _season_plan(who, details)
        case ActionKind.ROLES:
            chosen = Listed(
                f"`{use}` {Role(role) if role else tr_in('a role', 'none')}"
                for use, role in details.items()
            )
            words = tr("{who} set the roles for {prizes}.", who=who, prizes=chosen)
        case ActionKind.ROLE_FAILED:
            values = {"role": Role(details["role"]), "player": whom}
            if details["giving"]:
                words = tr("The bot could not give {role} to {player}.", **values)
            else:
                words = tr("The bot could not take {role} from {player}.", **values)
            after = translate(role_checks.explain(Obstacle(details["obstacle"]), details["role"]))
        case ActionKind.SCHEDULE:
            words = tr("{who} scheduled {night}.", who=who, night=_night(details))
        case ActionKind.UNSCHEDULE:
            words = tr("{who} cancelled {night}.", who=who, night=_night(details))
        case ActionKind.IMPORT:
            words = tr_n(
                "{who} imported {count} wallet, of {total}.",
                "{who} imported {count} wallets, of {total} in all.",
                details["wallets"],
                who=who,
                total=text.tokens(details["total"], done.settings),
            )
        case ActionKind.RESET:
            words = tr(
                "{who} called off all that was staked, and reset every wallet to {amount}.",
                who=who,
                amount=text.tokens(details["total"] // details["wallets"], done.settings),
            )
        case ActionKind.SHOP_ADD:
            words = _put_on_sale(done, who)
        case ActionKind.SHOP_REMOVE:
            words = tr("{who} took {role} off sale.", who=who, role=Role(details["role"]))
            after = tr("Those who have bought it keep it.")
        case ActionKind.CLOSE_POOL:
            words = tr("{who} closed pool {pool} in {channel}.", who=who, **_pool(details))
        case ActionKind.SETTLE_POOL:
            words = tr("{who} settled pool {pool} in {channel}.", who=who, **_pool(details))
            if details.get("own_stake"):
                after = tr("They had a stake in it.")
        case ActionKind.WITHDRAW_RULING:
            words = tr(
                "{who} withdrew their ruling on pool {pool} in {channel}.",
                who=who,
                **_pool(details),
            )
        case ActionKind.EXTEND_POOL:
            words = tr("{who} gave pool {pool} in {channel} more time.", who=who, **_pool(details))
        case ActionKind.CANCEL_POOL:
            words = tr(
                "{who} cancelled pool {pool} in {channel}. Every stake went back.",
                who=who,
                **_pool(details),
            )
        case ActionKind.CANCEL_CUP:
            words = tr(
                "{who} cancelled cup {cup} in {channel}. Every stake went back.",
                who=who,
                cup=details["cup"],
                channel=Channel(details["channel"]),
            )
        case ActionKind.NIGHT_MISSED:
            return [
                tr("{who} could not open {night}.", who=who, night=_night(details)),
                translate(missed_nights.cause(details)),
                tr("It will be tried next week.")
                if details["goes_on"]
                else tr("It is off the schedule."),
            ]
        case _:
            assert_never(action.kind)
    return [words, after]


def _season_plan(who: str, details: Mapping[str, Any]) -> str:
    if details["every"] is None:
        return tr("{who} stopped seasons from ending by themselves.", who=who)
    return tr(
        "{who} set seasons to end every {period}, in {channel}, with a prize of {prize}.",
        who=who,
        period=Code(details["every"]),
        channel=Channel(details["channel"]),
        prize=Tokens(details["prize"]),
    )


def _put_on_sale(done: Done, who: str) -> str:
    ware = done.action.details
    price = text.tokens(ware["price"], done.settings)
    values = {"who": who, "role": Role(ware["role"]), "price": price}
    if ware["days"] is None:
        return tr("{who} put {role} on sale at {price}, for good.", **values)
    time = Duration(ware["days"] * 24 * 60 * 60)
    return tr("{who} put {role} on sale at {price}, for {time}.", time=time, **values)


def _title(stored: str) -> str:
    """Of a game, from its name. 1.0 stored its English title."""
    return next(
        (game.title for game in GAMES.values() if stored in (game.name, game.title)), stored
    )


def _removal(details: Mapping[str, Any]) -> str:
    if details.get("solo"):
        return tr("It was a solo game, so it closed.")
    return tr("It counts as a forfeit.") if details["forfeit"] else tr("Any stake went back.")


def _table(details: Mapping[str, Any]) -> dict[str, object]:
    return {"game": details["game"], "channel": Channel(details["channel"])}


def _pool(details: Mapping[str, Any]) -> dict[str, object]:
    return {"pool": details["pool"], "channel": Channel(details["channel"])}


def _night(details: Mapping[str, Any]) -> str:
    values = {
        "night": details["night"],
        "channel": Channel(details["channel"]),
        "start": Moment(details["starts_at"], "F"),
    }
    if details["weekly"]:
        return tr("night {night} in {channel}, weekly from {start}", **values)
    return tr("night {night} in {channel}, on {start}", **values)
