"""`/history` and `/verify`: past games, their replays and their proofs."""
