"""All that players see: commands, the table message and the boards."""
