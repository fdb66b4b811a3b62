"""Tournaments: who plays whom, and who stands where. A player is their seed, counted from 0."""
