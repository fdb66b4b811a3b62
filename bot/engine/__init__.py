"""The computer opponent and the coach. Importing this loads no evaluator and starts no process."""

from bot.engine.analysis.hint import CubeAdvice, Hint, ResignationAdvice
from bot.engine.analysis.performance import performance_rating, skill_band
from bot.engine.availability import require_available, why_unavailable
from bot.engine.engine import Engine
from bot.engine.equity.chances import Chances
from bot.engine.errors import Busy, EngineError, Failed, Unavailable
from bot.engine.evaluator import RankedPlay
from bot.engine.review import Choice, Mistake, PlayerReview, Review
from bot.rules import Level

__all__ = [
    "Busy",
    "Chances",
    "Choice",
    "CubeAdvice",
    "Engine",
    "EngineError",
    "Failed",
    "Hint",
    "Level",
    "Mistake",
    "PlayerReview",
    "RankedPlay",
    "ResignationAdvice",
    "Review",
    "Unavailable",
    "performance_rating",
    "require_available",
    "skill_band",
    "why_unavailable",
]
