"""Talking to Discord: the pace of requests, the ways in which they fail, and the invite."""
