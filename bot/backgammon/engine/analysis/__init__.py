"""Hints, grades and reviews, from whichever evaluator knows the variant."""
