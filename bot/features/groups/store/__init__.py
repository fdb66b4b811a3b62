"""The SQL of group games."""
