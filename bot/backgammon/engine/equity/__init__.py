"""What a game is worth: its chances, its stakes, the match score and the cube."""
