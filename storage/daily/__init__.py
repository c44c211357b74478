"""The daily box: each day's dice, and everybody's attempts at them."""
