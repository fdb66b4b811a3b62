"""The board in words and in characters."""
