"""All of the SQL. It stores what it is given, and decides nothing."""
