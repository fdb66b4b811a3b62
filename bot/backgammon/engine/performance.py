"""Performance rating (PR): how much a player gives away per decision. Lower is better."""

from bot.runtime.i18n import Message

FEWEST_DECISIONS = 10

_BANDS = (
    # Translators: this and the next six are standards of play, from the best down.
    (2.5, Message("world champion")),
    (5.0, Message("world class")),
    (7.5, Message("expert")),
    (12.5, Message("advanced")),
    (17.5, Message("intermediate")),
    (22.5, Message("casual")),
    (float("inf"), Message("beginner")),
)


def performance_rating(loss: float, decisions: int) -> float | None:
    """Return the PR, or None for a handful of decisions, which say nothing about the player."""
    return 500 * loss / decisions if decisions >= FEWEST_DECISIONS else None


def skill_band(pr: float) -> str:
    """Return the name of a PR's level, going by the figure as shown, to one decimal."""
    return next(str(name) for most, name in _BANDS if round(pr, 1) <= most)
