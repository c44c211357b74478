"""Tokens away from a table: wallets, and the ledger's export."""
