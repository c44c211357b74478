"""A table: `/play`, the lobby, moves, bets and hints, and the message that shows them."""
