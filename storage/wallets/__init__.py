"""Statements, daily limits, imports and resets. Tokens move only by `storage.ledger`."""
