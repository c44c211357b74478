"""Learning to play: `/help`, `/rules`, `/odds`, the welcome and the moderators' checklist."""
