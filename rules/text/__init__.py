"""Text for players: messages that can be translated, and what people type."""
