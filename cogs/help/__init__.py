"""Learning to play: `/help`, `/rules`, `/odds` and the welcome to a new server."""
