"""The coach's sentences, for Discord and the terminal alike."""
