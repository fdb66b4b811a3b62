"""The message for a result from a real board."""

from bot.chat.framework.markup import bold, small
from bot.chat.framework.post import Post
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import name_of
from bot.matches.model.status import Status
from bot.narration.standing import rating_lines
from bot.narration.terms import title
from bot.runtime.i18n import _


def real_board_card(result: RealBoardResult) -> Post:
    names, winner = (
        (bold(name_of(result.players[0])), bold(name_of(result.players[1]))),
        result.winner,
    )
    verdict = _(
        "{name} beat {opponent} {score}",
        name=names[winner],
        opponent=names[winner.opponent],
        score=f"{max(result.score)}–{min(result.score)}",
    )
    if result.outcome.status is Status.VOID:
        voided = _("This result is voided. It no longer counts for the leaderboards.")
        lines = [f"~~{verdict}~~", voided]
    else:
        lines = [f"🏆 {verdict}", *rating_lines(result.outcome, winner, names)]
    details = [_("Match #{number} · played on a real board", number=result.id), title(result.terms)]
    if not result.rated:
        details.append(_("unrated"))
    return Post("\n".join([*lines, small(" · ".join(details))]))
