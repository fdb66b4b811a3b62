"""The privacy command."""
