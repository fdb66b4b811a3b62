"""Leaderboards, statistics, match history, exports and dice checks."""
