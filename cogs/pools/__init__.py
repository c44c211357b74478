"""`/pool`, its buttons and forms, and the message that shows each pool."""
