"""Running tables: the landlord, who is admitted to them, and the coaches' workers."""
