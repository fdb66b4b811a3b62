"""Shows tournaments: the card, the announcements, and a thread for each match."""
