"""What the bot says, in words shared by Discord and the terminal."""
