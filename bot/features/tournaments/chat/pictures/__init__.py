"""A tournament as one picture: its bracket, or else its table."""

from bot.features.tournaments.chat.pictures.bracket import round_name
from bot.features.tournaments.chat.pictures.pictures import (
    Picture,
    season_picture,
    tournament_picture,
)

__all__ = ["Picture", "round_name", "season_picture", "tournament_picture"]
