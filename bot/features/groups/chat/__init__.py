"""The commands and messages of group games."""
