"""Cups, with their entries, their logs and the places where their matches are played."""
