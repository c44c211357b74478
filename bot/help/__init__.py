"""The welcome, which a server is given once."""
