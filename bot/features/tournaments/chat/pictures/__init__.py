"""A tournament as one picture: its bracket, or else its table."""

from bot.features.tournaments.chat.pictures.bracket import round_name
from bot.features.tournaments.chat.pictures.pictures import (
    Picture,
    division_name,
    season_picture,
    tournament_picture,
)

__all__ = ["Picture", "division_name", "round_name", "season_picture", "tournament_picture"]
