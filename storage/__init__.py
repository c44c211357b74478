"""Everything that is stored, and all of the SQL."""

from compat.importing import keep_old_names as _keep_old_names

_keep_old_names(__name__)
