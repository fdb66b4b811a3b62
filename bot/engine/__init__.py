"""The computer opponent and the coach."""
