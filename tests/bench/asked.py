"""What the command line asked of every benchmark that runs the real process."""

against = []
"""Other checkouts of pubdice, to be measured in the same run."""
length = 1.0
"""Of the usual."""
