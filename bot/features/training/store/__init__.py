"""Drills, puzzles and votes."""
