"""`/leaderboard`, `/stats` and live boards."""
