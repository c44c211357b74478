"""`/box`, badges and `/admin roles`."""
