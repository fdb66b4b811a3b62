"""What a review comes to, for someone who has never met a PR. Names arrive ready to print."""

from collections.abc import Sequence

from bot.engine import BLUNDER, Mistake, Review
from bot.i18n import _
from bot.rules import Color, Match

KEY_TO_A_REVIEW = (
    "PR, the performance rating, is what a player's mistakes cost for each decision. "
    "Luck is what their rolls gave them beyond the average roll."
)
_SAME_SKILL = 1.0
_SAME_LUCK = 0.05


def review_verdict(review: Review, names: Sequence[str]) -> str:
    black, white = review.players
    if black.pr is None or white.pr is None:
        skill = _("There were too few decisions to say who played better.")
    elif abs(black.pr - white.pr) < _SAME_SKILL:
        skill = _("Both played about as well.")
    else:
        better = Color.BLACK if black.pr < white.pr else Color.WHITE
        skill = _("{name} played better.", name=names[better])
    return f"{skill} {luck_verdict(review, names)}"


def luck_verdict(review: Review, names: Sequence[str]) -> str:
    black, white = review.players
    if abs(black.luck - white.luck) < _SAME_LUCK:
        return _("The luck was about even.")
    luckier = Color.BLACK if black.luck > white.luck else Color.WHITE
    return _("{name} was luckier.", name=names[luckier])


def mistake_setting(before: Match, mistake: Mistake, names: Sequence[str]) -> str:
    if mistake.loss >= BLUNDER:
        line = _("A blunder by {name}.", name=names[mistake.color])
    else:
        line = _("An error by {name}.", name=names[mistake.color])
    if not before.terms.is_match:
        return line
    black, white = (f"{name} {points}" for name, points in zip(names, before.score, strict=True))
    score = _(
        "Score: {black}, {white}, to {length}.",
        black=black,
        white=white,
        length=before.terms.length,
    )
    return f"{line}\n{score}"
