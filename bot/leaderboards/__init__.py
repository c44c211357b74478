"""Live boards, and finding out who has left."""
