"""Charts: a module to a chart."""
