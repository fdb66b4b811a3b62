"""Plays and judges Hypergammon from its solution, with nothing but NumPy."""

from bot.engine.hypergammon.evaluator import HypergammonEvaluator

__all__ = ["HypergammonEvaluator"]
