"""A person's copy of their data, and its erasure."""
