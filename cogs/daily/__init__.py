"""`/play daily`."""
