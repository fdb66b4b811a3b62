"""The coach's SQL."""
