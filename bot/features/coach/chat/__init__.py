"""The coach's commands and messages."""
