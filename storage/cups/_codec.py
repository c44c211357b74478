"""Cups and their actions as text. The dataclasses of `rules.cups` are the format."""

from typing import get_args

from rules.cups import Cup, actions
from storage._dataclass_codec import Codec

_CODEC = Codec[Cup, actions.Open | actions.Action](Cup, (actions.Open, *get_args(actions.Action)))

encode_cup, decode_cup = _CODEC.encode_state, _CODEC.decode_state
encode_action, decode_action = _CODEC.encode_action, _CODEC.decode_action
