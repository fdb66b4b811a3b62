"""A review as pages: the summary first, and then the mistakes, costliest first."""

import asyncio
from dataclasses import replace

from bot.chat.framework.markup import bold, code_block, one_line, small
from bot.chat.framework.post import Button, Post, Upload, pager
from bot.chat.views.pictures import styled
from bot.domain.analysis import Analysis
from bot.domain.preferences import Preferences
from bot.engine import Choice, Mistake, Review
from bot.narration.coaching import choice_text, mistake_text, review_lines
from bot.narration.verdict import KEY_TO_A_REVIEW, mistake_setting, review_verdict
from bot.render import Scene, alt_text, chances_chart, side_by_side_png
from bot.rules import Move
from bot.service import Service
from bot.service.coach import Subject

_MISTAKES_SHOWN = 20


async def review_page(service: Service, analysis: Analysis, page: int) -> Post:
    review = analysis.review
    assert review is not None
    subject = await service.coach.subject(analysis)
    mistakes = review.mistakes[:_MISTAKES_SHOWN]
    page = max(0, min(page, len(mistakes)))
    if page == 0:
        about = f"match #{analysis.match_id}" if analysis.match_id else "the uploaded file"
        post = await _summary(review, subject, about)
        first = Button.of("Costliest mistakes ▶", "review", None, 1, analysis.id)
        return replace(post, rows=[[first]] if mistakes else [])
    mistake = mistakes[page - 1]
    heading = f"**Mistake {page} of {len(mistakes)}**"
    if await service.coach.is_live(
        analysis.server_id, [mistake.before(subject.games).game.position]
    ):
        post = Post(
            f"{heading}\nThis board is in play on this server just now, so it stays hidden."
        )
    else:
        preferences = await service.choices.preferences(analysis.asked_by)
        post = await _mistake(heading, mistake, subject, preferences)
    return replace(post, rows=pager("review", page, len(mistakes) + 1, analysis.id))


async def _summary(review: Review, subject: Subject, about: str) -> Post:
    names = [one_line(name) for name in subject.names]
    verdict = review_verdict(review, (bold(subject.names[0]), bold(subject.names[1])))
    figures = code_block("\n".join(review_lines(review, names)))
    text = f"**Analysis of {about}**\n{verdict}\n{figures}\n{small(KEY_TO_A_REVIEW)}"
    title = f"Chances of winning the {'match' if review.is_match else 'game'}"
    chart = await asyncio.to_thread(
        chances_chart, review.chances, review.game_starts, subject.names, title
    )
    low, high = min(review.chances, default=0.5), max(review.chances, default=0.5)
    alt = f"{title}, turn by turn. Black's ran between {low:.0%} and {high:.0%}."
    return Post(text, Upload("chances.png", chart, alt))


async def _mistake(
    heading: str, mistake: Mistake, subject: Subject, preferences: Preferences
) -> Post:
    before = mistake.before(subject.games)
    scene = styled(Scene(before, subject.names, mistake.color), preferences)

    def after(choice: Choice) -> Scene:
        return replace(scene, draft=choice.steps) if isinstance(choice, Move) else scene

    made, best = (choice_text(before.game, choice) for choice in (mistake.made, mistake.best))
    picture = await asyncio.to_thread(
        side_by_side_png,
        after(mistake.made),
        after(mistake.best),
        (f"Played: {made}", f"Best: {best}"),
    )
    names = bold(subject.names[0]), bold(subject.names[1])
    setting = mistake_setting(before, mistake, names)
    text = f"{heading}\n{setting}\n{code_block(mistake_text(subject.games, mistake))}"
    return Post(text, Upload("mistake.png", picture, alt_text(scene)))
