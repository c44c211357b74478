"""Pictures of the real bot in simcord's preview: `python -m tests.screenshots --help`."""
