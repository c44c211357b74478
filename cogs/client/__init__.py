"""Listeners for Discord's events: interactions, deletions and leaving a server."""
