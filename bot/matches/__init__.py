"""The match core: challenges, play, clocks and ratings. It knows no feature and no front end."""
