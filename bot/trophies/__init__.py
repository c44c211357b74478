"""Challenges for the box, and who is owed each prize role. `bot.roles` gives them."""
