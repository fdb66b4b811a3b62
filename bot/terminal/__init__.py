"""A match in the terminal: read a line, call the service, print the outcome."""
