"""A match's own commands, a module to a subject."""
