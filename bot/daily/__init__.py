"""The daily box: starting an attempt, moving in it, and looking back."""
