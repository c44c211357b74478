"""Seeded faults against the real landlord, clock and storage. See `__main__`."""
