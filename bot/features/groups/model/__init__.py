"""The values and rules of group games."""
