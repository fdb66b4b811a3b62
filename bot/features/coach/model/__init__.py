"""The coach's values."""
