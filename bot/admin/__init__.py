"""What moderators do to tables, players and wallets, and their server's settings."""
