"""Hints, reviews, replays and the tutor."""
