"""The SQL that reads records."""
