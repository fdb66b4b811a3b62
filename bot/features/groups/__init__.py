"""Games for more than two people: teams, vote games and chouettes."""
