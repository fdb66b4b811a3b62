"""The `/tournament` commands, with their messages and pictures."""
