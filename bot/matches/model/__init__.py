"""Challenges, matches, clocks and ratings, as frozen values and pure functions."""
