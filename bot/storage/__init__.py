"""All of the SQL, and the values that are stored."""
