"""Backgammon with friends on Discord."""

__version__ = "0.2.0"
