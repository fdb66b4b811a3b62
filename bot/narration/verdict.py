"""What a review comes to, for someone who has never met a PR."""

from bot.engine import Mistake, Review
from bot.narration.story import Names, score
from bot.rules import Color, Match, pip_count

KEY_TO_A_REVIEW = (
    "PR, the performance rating, is what a player's mistakes cost for each decision. "
    "Luck is what their rolls gave them beyond the average roll."
)
_SAME_SKILL = 1.0
_SAME_LUCK = 0.05
_BLUNDER = 0.08


def review_verdict(review: Review, names: Names) -> str:
    black, white = review.players
    if black.pr is None or white.pr is None:
        skill = "There were too few decisions to say who played better."
    elif abs(black.pr - white.pr) < _SAME_SKILL:
        skill = "Both played about as well."
    else:
        skill = f"{names[Color.BLACK if black.pr < white.pr else Color.WHITE]} played better."
    if abs(black.luck - white.luck) < _SAME_LUCK:
        return f"{skill} The luck was about even."
    return f"{skill} {names[Color.BLACK if black.luck > white.luck else Color.WHITE]} was luckier."


def mistake_setting(before: Match, mistake: Mistake, names: Names) -> str:
    color = mistake.color
    size = "A blunder" if mistake.loss >= _BLUNDER else "An error"
    own, theirs = map(pip_count, before.game.seen_by(color))
    line = f"{size} by {names[color]} ({color.label}), with {own} pips against {theirs}."
    if not before.terms.is_match:
        return line
    crawford = ", in the Crawford game" if before.game.crawford else ""
    return f"{line}\nScore: {score(before, names)}, to {before.terms.length}{crawford}."
