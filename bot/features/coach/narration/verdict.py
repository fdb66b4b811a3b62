"""What a review or an answer comes to, in a line. Names arrive ready to print."""

from collections.abc import Sequence

from bot.backgammon.engine import Grade, Review
from bot.backgammon.rules import Color, Game, Match, pip_count
from bot.features.coach.narration.coaching import choice_text, pr_text
from bot.runtime.i18n import Message, _, format_number

KEY_TO_A_REVIEW = Message(
    "PR, the performance rating, is what a player's mistakes cost for each decision. Luck is how "
    "much better their rolls were than average."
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
    return f"{skill} {_luck_verdict(review, names)}"


def _luck_verdict(review: Review, names: Sequence[str]) -> str:
    black, white = review.players
    if abs(black.luck - white.luck) < _SAME_LUCK:
        return _("The luck was about even.")
    luckier = Color.BLACK if black.luck > white.luck else Color.WHITE
    return _("{name} was luckier.", name=names[luckier])


def result_verdict(review: Review, names: Sequence[str]) -> str:
    """Say who was luckier, and give both PRs if the match was long enough for them."""
    luck = _luck_verdict(review, names)
    if all(player.pr is None for player in review.players):
        return luck
    black, white = (f"{names[color]} {pr_text(review.players[color].pr)}" for color in Color)
    return " ".join([_("PR, lower is better: {black}, {white}.", black=black, white=white), luck])


def answer_verdict(game: Game, graded: Grade) -> str:
    choice = f"`{choice_text(game, graded.made)}`"
    if graded.is_right:
        return _("✅ Played: {choice}", choice=choice)
    if graded.is_blunder:
        return _("❌ A blunder: {choice}", choice=choice)
    return _("⚠️ An error: {choice}", choice=choice)


def mark(game: Game, graded: Grade) -> str:
    """Say what was wrong, what was best, and what it cost."""
    best = _("Best: {choice}", choice=f"`{choice_text(game, graded.best)}`")
    cost = _("Cost: {cost}", cost=format_number(graded.loss, ".3f"))
    return f"{answer_verdict(game, graded)}\n{best} · {cost}"


def setting(match: Match) -> str:
    """The race and the score, for a picture that shows neither."""
    black, white = map(pip_count, match.game.seen_by(Color.BLACK))
    lines = [_("Pips: Black {black}, White {white}.", black=black, white=white)]
    if match.terms.is_match:
        black, white, length = *match.score, match.terms.length
        lines.append(
            _(
                "Score: Black {black}, White {white}, to {length}.",
                black=black,
                white=white,
                length=length,
            )
        )
    if match.game.crawford:
        lines.append(_("It is the Crawford game."))
    return " ".join(lines)
