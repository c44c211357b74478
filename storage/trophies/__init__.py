"""The box and its challenges, and badges. Prize roles are among `storage.roles`."""
