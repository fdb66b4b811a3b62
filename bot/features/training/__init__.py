"""The course, drills, the daily puzzle and votes on a position."""
