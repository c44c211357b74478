"""What falls due: the one clock, and the heartbeat that tells it when time counts."""
