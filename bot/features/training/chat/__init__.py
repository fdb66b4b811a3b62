"""Training's commands and messages."""
