"""The rules of every game and of the table: pure, with no I/O, clock or entropy."""
