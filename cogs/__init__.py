"""All that players see: commands, the table message and the boards."""

from compat.importing import keep_old_names as _keep_old_names

_keep_old_names(__name__)
