"""The floor that faces Discord: commands, presses, and the screens that answer them."""
