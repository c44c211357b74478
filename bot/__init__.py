"""The running program: it opens every write, applies each server's settings and keeps time."""
