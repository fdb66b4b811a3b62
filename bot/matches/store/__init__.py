"""The match core's SQL. It stores what it is given, and decides nothing."""
