"""A stand-in for Discord on 127.0.0.1, and the real bot in a child process pointed at it."""
