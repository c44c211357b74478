"""`/cup`, and the message that shows a cup."""
