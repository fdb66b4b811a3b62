"""Solves Hypergammon and packs the result. For development only: it needs Numba."""
