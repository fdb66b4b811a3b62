"""Tournaments, their entrants and pairings, and what they have to announce."""
