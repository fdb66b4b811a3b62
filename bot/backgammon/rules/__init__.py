"""The rules of the game: frozen values and pure functions, with no I/O, clock or chance."""

from bot.backgammon.rules.actions import (
    Accept,
    Action,
    Beaver,
    Double,
    Drop,
    Forfeit,
    Move,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
)
from bot.backgammon.rules.choices import CUBE_ACTIONS, Choice, CubeAction, cube_choices, cube_word
from bot.backgammon.rules.color import Color
from bot.backgammon.rules.dice import ROLLS, Dice
from bot.backgammon.rules.game import Cube, Game, Phase
from bot.backgammon.rules.level import Level
from bot.backgammon.rules.log import Event, GameLog, events, events_by_game, replay, split_games
from bot.backgammon.rules.match import Match
from bot.backgammon.rules.plays import (
    Play,
    has_more_plays_than,
    legal_plays,
    legal_steps,
    next_steps,
    only_play,
    play_out,
    position_after,
    unused_pips,
)
from bot.backgammon.rules.position import BAR, HOME, OFF, Position, Side, Step, pip_count, rearmost
from bot.backgammon.rules.referee import apply, expect, next_game, record
from bot.backgammon.rules.refusals import Ambiguous, Illegal, Malformed
from bot.backgammon.rules.scoring import Ending, GameResult, Win, win_against, worst_loss
from bot.backgammon.rules.terms import LONGEST_MATCH, TOP_CUBE, Format, Terms
from bot.backgammon.rules.variant import (
    BACKGAMMON,
    HYPERGAMMON,
    NACKGAMMON,
    TAVLA,
    VARIANTS,
    Variant,
    variant_named,
)
from bot.runtime.errors import Refusal

__all__ = [
    "BACKGAMMON",
    "BAR",
    "CUBE_ACTIONS",
    "HOME",
    "HYPERGAMMON",
    "LONGEST_MATCH",
    "NACKGAMMON",
    "OFF",
    "ROLLS",
    "TAVLA",
    "TOP_CUBE",
    "VARIANTS",
    "Accept",
    "Action",
    "Ambiguous",
    "Beaver",
    "Choice",
    "Color",
    "Cube",
    "CubeAction",
    "Dice",
    "Double",
    "Drop",
    "Ending",
    "Event",
    "Forfeit",
    "Format",
    "Game",
    "GameLog",
    "GameResult",
    "Illegal",
    "Level",
    "Malformed",
    "Match",
    "Move",
    "Phase",
    "Play",
    "Position",
    "Refusal",
    "Refuse",
    "Resign",
    "Roll",
    "Side",
    "Step",
    "Stop",
    "Take",
    "Terms",
    "Variant",
    "Win",
    "apply",
    "cube_choices",
    "cube_word",
    "events",
    "events_by_game",
    "expect",
    "has_more_plays_than",
    "legal_plays",
    "legal_steps",
    "next_game",
    "next_steps",
    "only_play",
    "pip_count",
    "play_out",
    "position_after",
    "rearmost",
    "record",
    "replay",
    "split_games",
    "unused_pips",
    "variant_named",
    "win_against",
    "worst_loss",
]
