"""Amounts, times and time zones as people type them. Every form and text option reads with these.

Each reader takes a `translate`, which puts its vocabulary into the typist's language. English is
always understood as well. What could mean two things is refused, with the choices named.
"""
