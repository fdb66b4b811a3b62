"""Plays as people type them, and in standard notation."""
