"""`/night`: starting and scheduling pub nights."""
