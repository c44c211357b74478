"""Keeping the process healthy: limits, metrics and the health check."""
