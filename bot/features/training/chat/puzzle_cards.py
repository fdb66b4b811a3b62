"""The daily puzzle's card, how the club voted, and the table of streaks."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.backgammon.rules import Match
from bot.chat.framework.markup import bold, relative, small
from bot.chat.framework.post import Button, Post
from bot.chat.views.pictures import with_board
from bot.features.coach.narration.coaching import choice_text, question
from bot.features.training.model.decision import lacks_crawford, read_answer
from bot.features.training.model.poll import Streak, Votes
from bot.features.training.service.puzzles import DaysPuzzle
from bot.matches.model.seats import Player
from bot.render import Scene
from bot.runtime.i18n import Message, _, ngettext

_ANSWERS_SHOWN = 5
_STREAKS_SHOWN = 10
_BAR = 8


async def puzzle_card(puzzle: DaysPuzzle, *, can_attach: bool) -> Post:
    """Return a puzzle's card. It omits the kind of mistake, which would give the answer away."""
    poll, previous = puzzle.poll, puzzle.previous
    source = (
        _("From the computer's own play.")
        if poll.is_starter
        else _("A member of this server got this one wrong.")
    )
    rule = _(
        "Only your first answer counts. The puzzle closes {when}.", when=relative(puzzle.closes_at)
    )
    lines = [
        "🧩 " + question_line(Message("Puzzle of the day"), poll.match),
        small(f"{source} {rule}"),
    ]
    # Translators: a verb, on the button that lets you answer a puzzle.
    row = [Button.of(_("Answer"), "poll", None, poll.id, style=ButtonStyle.primary)]
    if previous and previous.best:
        best = _answer_text(previous.match, previous.best)
        recap = [
            _("The last puzzle's answer was `{answer}`.", answer=best),
            *vote_lines(previous.match, puzzle.previous_votes),
        ]
        # Above the new question, which belongs next to its picture.
        lines = [*recap, "", *lines]
        row.append(Button.of(_("Last puzzle"), "poll", None, previous.id))
    post = Post("\n".join(lines), rows=[[*row, streaks_button()]])
    return await with_board(post, Scene(poll.match), can_attach=can_attach)


def question_line(title: Message, match: Match) -> str:
    """Say what is to be decided, and the one term that the picture does not show."""
    terms = [_("No Crawford rule")] if lacks_crawford(match) else []
    return " · ".join([f"**{title}**", question(match.game), *terms])


def streaks_button() -> Button:
    return Button.of(_("Streaks"), "streaks", None)


def vote_lines(match: Match, votes: Sequence[Votes]) -> list[str]:
    total = sum(each.voters for each in votes)
    if not total:
        return []
    lines = [ngettext("**The club's {n} vote**", "**The club's {n} votes**", total)]
    for place, (answer, is_right, voters) in enumerate(votes):
        if place < _ANSWERS_SHOWN or (is_right and len(lines) < 2 * _ANSWERS_SHOWN):
            filled = max(1, round(_BAR * voters / total))
            bar = "▰" * filled + "▱" * (_BAR - filled)
            lines.append(f"{bar} {voters} · `{_answer_text(match, answer)}`{' ✅' * is_right}")
    return lines


def streak_line(streak: Streak) -> str:
    return ngettext(
        "Your streak is {n} day, and your longest {longest}.",
        "Your streak is {n} days, and your longest {longest}.",
        streak.days,
        longest=streak.longest,
    )


def streak_table(streaks: Sequence[tuple[Player, Streak]], reader_id: int) -> Post:
    """Return the table of the leading streaks, with the reader's wherever it stands."""
    note = small(_("Other players' answers count here when today's puzzle has closed."))
    if not streaks:
        return Post("\n".join([_("There are no streaks here yet."), note]))
    lines = [_("**Days in a row with the puzzle solved**")]
    for place, (player, streak) in enumerate(streaks, start=1):
        if place <= _STREAKS_SHOWN or player.id == reader_id:
            record = _(
                "longest {longest}, solved {solved} of {answered}",
                longest=streak.longest,
                solved=streak.solved,
                answered=streak.answered,
            )
            # The backslash keeps Discord from numbering the lines itself.
            lines.append(f"{place}\\. {bold(player.name)} 🔥 {streak.days} · {record}")
    return Post("\n".join([*lines, note]))


def _answer_text(match: Match, answer: str) -> str:
    return choice_text(match.game, read_answer(match, answer))
