"""Leaderboards, seasons, statistics, history, proofs and who holds the box."""
