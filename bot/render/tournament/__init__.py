"""A tournament as one picture: its bracket, or else its table."""

from bot.render.tournament.bracket import round_name
from bot.render.tournament.pictures import Picture, season_picture, tournament_picture

__all__ = ["Picture", "round_name", "season_picture", "tournament_picture"]
