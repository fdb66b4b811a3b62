"""Keeps the catalogues in step with the code: `python -m tools.translations --help`."""
