"""Backgammon with friends on Discord."""

__version__ = "0.1.0"
