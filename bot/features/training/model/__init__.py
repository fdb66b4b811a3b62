"""Drills, puzzles and votes as pure values."""
