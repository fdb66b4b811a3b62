"""Plays and judges Hypergammon from its solution, with nothing but NumPy."""

from bot.backgammon.engine.hypergammon.evaluator import HypergammonEvaluator

__all__ = ["HypergammonEvaluator"]
