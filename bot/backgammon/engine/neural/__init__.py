"""Plays and judges Backgammon and Nackgammon with the networks of bgsage."""
