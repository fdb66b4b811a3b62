"""Position IDs, read and written."""
