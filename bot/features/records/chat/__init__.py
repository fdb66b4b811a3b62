"""The commands that show records."""
