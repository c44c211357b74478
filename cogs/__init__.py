"""The floor that faces Discord: commands, presses, and the screens that answer them."""

from compat.importing import keep_old_names as _keep_old_names

_keep_old_names(__name__)
