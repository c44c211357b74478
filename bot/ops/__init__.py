"""What an operator relies on: backups, recovery, the lease on shards, and monitoring."""
