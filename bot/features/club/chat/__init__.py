"""The club's commands and messages."""
