"""The game itself: its rules, notation, dice and engine."""
