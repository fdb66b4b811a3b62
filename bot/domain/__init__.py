"""What the bot keeps track of around the rules, as frozen values and pure functions."""
