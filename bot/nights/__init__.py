"""Pub nights: their schedule, and opening each lobby."""
