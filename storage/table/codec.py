"""Tables and actions as text: a kind, a space, then JSON. The dataclasses are the format."""

import dataclasses
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter
from typing_extensions import TypedDict  # pydantic's own dependency; it needs this one on 3.11

from rules.games import GAMES
from rules.games.match import Match
from rules.table import Table, Terms, actions
from rules.table.state import WholeTurn
from rules.table.tuning import Tuning, changes
from storage.contests.codec import Unreadable

_FIRST_TUNING = Tuning()
_TERMS = [field.name for field in dataclasses.fields(Terms)]
_ACTIONS = {kind.__name__: kind for kind in get_args(actions.Action)}
_RESERVED_FOR = '%"reservation":{"players":['

HAS_RESERVED_SEATS = f"{_RESERVED_FOR}%"
"""For SQL's LIKE, by which a query picks out states without decoding them."""


def may_reserve_for(player: int) -> tuple[str, str, str]:
    """For LIKE. A state that reserves a seat for them matches one of these, as a few others do."""
    first, amid, last = f"{player},%", f"%,{player},%", f"%,{player}]%"
    return _RESERVED_FOR + first, _RESERVED_FOR + amid, _RESERVED_FOR + last


def encode_table(table: Table) -> str:
    game = table.terms.game_name
    fields = vars(table) | {
        "terms": _flat(table.terms),
        "match": table.match and vars(table.match),
        "whole_turn": table.whole_turn and vars(table.whole_turn),
    }
    return f"{game} {_table_adapter(game).dump_json(fields).decode()}"


def decode_table(text: str) -> Table:
    game, _, body = text.partition(" ")
    try:
        fields = _table_adapter(game).validate_json(body)
        fields["match"] = fields["match"] and Match(**fields["match"])
        fields["whole_turn"] = (turn := fields.get("whole_turn")) and WholeTurn(**turn)
        fields["terms"] = _terms(fields["terms"])
        return Table(**fields)
    except (KeyError, TypeError, ValueError):
        raise Unreadable("its stored state cannot be read") from None


def encode_action(action: actions.Open | actions.Action) -> str:
    kind = type(action).__name__
    if isinstance(action, actions.Open):
        fields = vars(action) | {"terms": _flat(action.terms)}
        return f"{kind} {_opening_adapter().dump_json(fields).decode()}"
    return f"{kind} {_action_adapter(kind).dump_json(action).decode()}"


def decode_action(text: str) -> actions.Open | actions.Action:
    kind, _, body = text.partition(" ")
    try:
        if kind == "Open":
            fields = _opening_adapter().validate_json(body)
            fields["terms"] = _terms(fields["terms"])
            return actions.Open(**fields)
        return _action_adapter(kind).validate_json(body)
    except (KeyError, TypeError, ValueError):
        raise Unreadable("a move in its log cannot be read") from None


def _flat(terms: Terms) -> dict[str, Any]:
    fields = {name: getattr(terms, name) for name in _TERMS} | {"tuning": changes(terms.tuning)}
    if not fields["tuning"]:
        del fields["tuning"]
    if terms.reservation is None:
        del fields["reservation"]
    if not terms.untimed:
        del fields["untimed"]
    return fields


def _terms(fields: dict[str, Any]) -> Terms:
    """Stored terms never take today's tuning: what they leave out is 1.0's."""
    fields["tuning"] = Tuning(**fields["tuning"]) if "tuning" in fields else _FIRST_TUNING
    return Terms(**fields)


@cache
def _table_adapter(game: str) -> TypeAdapter[dict[str, Any]]:
    position = GAMES[game].position
    match = _fields_of(Match, position=position) | None
    turn = _fields_of(WholeTurn, follows=position | None) | None
    return TypeAdapter(_fields_of(Table, terms=_terms_fields(), match=match, whole_turn=turn))


@cache
def _opening_adapter() -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(_fields_of(actions.Open, terms=_terms_fields()))


def _terms_fields() -> Any:
    return _fields_of(Terms, tuning=_fields_of(Tuning))


def _fields_of(kind: type, **narrowed: Any) -> Any:
    """A dataclass's fields as a dictionary type, which lets a protocol give way to a real class."""
    return TypedDict(kind.__name__, get_type_hints(kind) | narrowed, total=False)  # type: ignore[operator]


@cache
def _action_adapter(kind: str) -> TypeAdapter[actions.Action]:
    return TypeAdapter(_ACTIONS[kind])
