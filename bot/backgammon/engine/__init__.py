"""The computer opponent and the coach. Importing this loads no evaluator and starts no process."""

from bot.backgammon.engine.analysis.facts import (
    PlayFacts,
    gammon_values,
    points_held,
    take_point,
)
from bot.backgammon.engine.analysis.grading import Grade, find_play, grade, has_clear_answer
from bot.backgammon.engine.analysis.hint import CubeAdvice, Hint, ResignationAdvice
from bot.backgammon.engine.analysis.judging import Verdict
from bot.backgammon.engine.analysis.reasons import Merit, Reason, find_reasons
from bot.backgammon.engine.analysis.rollout import can_roll_out
from bot.backgammon.engine.availability import require_available, why_unavailable
from bot.backgammon.engine.engine import Engine
from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.match_equity import match_equity
from bot.backgammon.engine.equity.score_card import score_card
from bot.backgammon.engine.errors import Busy, EngineError, Failed, Unavailable
from bot.backgammon.engine.evaluator import RankedPlay
from bot.backgammon.engine.kinds import DecisionKind, Tally
from bot.backgammon.engine.performance import FEWEST_DECISIONS, performance_rating, skill_band
from bot.backgammon.engine.review import Mistake, PlayerReview, Review
from bot.backgammon.engine.worker.pool import Progress
from bot.backgammon.rules import Choice, Level

__all__ = [
    "FEWEST_DECISIONS",
    "Busy",
    "Chances",
    "Choice",
    "CubeAdvice",
    "DecisionKind",
    "Engine",
    "EngineError",
    "Failed",
    "Grade",
    "Hint",
    "Level",
    "Merit",
    "Mistake",
    "PlayFacts",
    "PlayerReview",
    "Progress",
    "RankedPlay",
    "Reason",
    "ResignationAdvice",
    "Review",
    "Tally",
    "Unavailable",
    "Verdict",
    "can_roll_out",
    "find_play",
    "find_reasons",
    "gammon_values",
    "grade",
    "has_clear_answer",
    "match_equity",
    "performance_rating",
    "points_held",
    "require_available",
    "score_card",
    "skill_band",
    "take_point",
    "why_unavailable",
]
