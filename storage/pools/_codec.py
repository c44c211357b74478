"""Pools and their actions as text. The dataclasses of `rules.pools` are the format."""

from typing import get_args

from rules.pools import Pool, actions
from storage._dataclass_codec import Codec

# The entries have rows of their own.
_CODEC = Codec[Pool, actions.Open | actions.Action](
    Pool, (actions.Open, *get_args(actions.Action)), stored_apart=("stakes", "former")
)

encode_pool, decode_pool = _CODEC.encode_state, _CODEC.decode_state
encode_action, decode_action = _CODEC.encode_action, _CODEC.decode_action
