"""The running program: settings, the client, the landlord and the clock."""

from compat.importing import keep_old_names as _keep_old_names

_keep_old_names(__name__)
