"""What the bot counts about itself."""

from prometheus_client import Counter, Gauge, Histogram

ANSWER_SECONDS = Histogram(
    "pubdice_answer_seconds",
    "From an interaction's arrival until Discord has its first response.",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3),
)
MOVES = Counter("pubdice_moves", "Moves stored, by people and by computers.")
LIVE_TABLES = Gauge("pubdice_live_tables", "Lobbies and games in progress, on these shards.")
ERRORS = Counter("pubdice_errors", "Errors logged.")
RATE_LIMITS = Counter("pubdice_rate_limits", "Answers of 429 from Discord.")
LAST_BACKUP = Gauge(
    "pubdice_last_backup_timestamp_seconds", "When the latest good daily backup was begun, or 0."
)
BACKUP_FAILING = Gauge("pubdice_backup_failing", "1 if the latest daily backup failed.")
