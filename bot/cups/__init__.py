"""Running cups: what people ask of one, what its tables tell it, and what the clock does."""
