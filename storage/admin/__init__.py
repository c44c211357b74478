"""The log of what moderators have done, and the figures that they judge by."""
