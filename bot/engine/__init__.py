"""The computer opponent and the coach. Importing this loads no evaluator and starts no process."""

from bot.engine.analysis.facts import PlayFacts, gammon_values, play_facts, points_held, take_point
from bot.engine.analysis.grading import Grade, find_play, grade, has_clear_answer
from bot.engine.analysis.hint import CubeAdvice, Hint, ResignationAdvice
from bot.engine.analysis.judging import Verdict
from bot.engine.analysis.rollout import can_roll_out
from bot.engine.availability import require_available, why_unavailable
from bot.engine.engine import Engine
from bot.engine.equity.chances import Chances
from bot.engine.errors import Busy, EngineError, Failed, Unavailable
from bot.engine.evaluator import RankedPlay
from bot.engine.performance import performance_rating, skill_band
from bot.engine.review import Choice, Mistake, PlayerReview, Review
from bot.engine.worker.pool import Progress
from bot.rules import Level

__all__ = [
    "Busy",
    "Chances",
    "Choice",
    "CubeAdvice",
    "Engine",
    "EngineError",
    "Failed",
    "Grade",
    "Hint",
    "Level",
    "Mistake",
    "PlayFacts",
    "PlayerReview",
    "Progress",
    "RankedPlay",
    "ResignationAdvice",
    "Review",
    "Unavailable",
    "Verdict",
    "can_roll_out",
    "find_play",
    "gammon_values",
    "grade",
    "has_clear_answer",
    "performance_rating",
    "play_facts",
    "points_held",
    "require_available",
    "skill_band",
    "take_point",
    "why_unavailable",
]
