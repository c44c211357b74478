"""`/admin`: a server's settings, moderators' actions and their log."""
