"""The club's SQL."""
