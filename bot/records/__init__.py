"""What follows from the leaderboards: the box, prize roles and seasons."""
