"""Performance rating (PR): how much a player gives away per decision. Lower is better."""

FEWEST_DECISIONS = 10

_BANDS = (
    (2.5, "world champion"),
    (5.0, "world class"),
    (7.5, "expert"),
    (12.5, "advanced"),
    (17.5, "intermediate"),
    (22.5, "casual"),
)


def performance_rating(loss: float, decisions: int) -> float | None:
    """None for a handful of decisions, which say nothing about the player."""
    return 500 * loss / decisions if decisions >= FEWEST_DECISIONS else None


def skill_band(pr: float) -> str:
    """Of the figure as it is shown, to one decimal."""
    return next((name for most, name in _BANDS if round(pr, 1) <= most), "beginner")
