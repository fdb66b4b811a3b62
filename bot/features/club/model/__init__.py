"""The club's values."""
