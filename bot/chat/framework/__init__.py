"""What every command shares: its context, its routes, its errors and its limits."""
