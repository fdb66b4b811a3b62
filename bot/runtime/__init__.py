"""What the bot runs on: the database, background jobs, deadlines, settings and translation."""
