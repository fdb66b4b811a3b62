"""Takes away a question or a preview once it is answered or overtaken.

A question is an answer to one member whose buttons would play on one particular board.
"""

from contextlib import suppress
from functools import partial

from bot.chat.delivery import old_boards
from bot.chat.delivery.old_boards import Posted
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.original import Original
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.routes import Cost, Routes
from bot.chat.framework.shown_buttons import Card, board_of, verb_of
from bot.matches.model.seats import Team
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch


async def sweep_questions(app: App, routes: Routes, channel_id: int) -> None:
    """Delete the questions about an earlier board, and those that a member's next has replaced."""
    answers = app.buttons.answers_in(channel_id)
    if not (questions := [card for card in answers if _is_question(routes, card)]):
        return
    with suppress(DamagedMatch):
        table = await app.core.matches.open_in(channel_id)
        latest = {(card.answers, card.is_private): card for card in questions}
        for card in questions:
            is_current = isinstance(table, Table) and card.is_about(
                table.id, *table.current_versions
            )
            if not (is_current and card is latest[card.answers, card.is_private]):
                _delete(app, Posted(channel_id, card.id, "", card.original))


async def sweep_requests(app: App, channel_id: int) -> None:
    """Take the buttons off each request to an opponent or a teammate that needs no answer now."""
    cards = app.buttons.public_in(channel_id)
    requests = [card for card in cards if _verbs(card) == {"agree", "disagree"}]
    wishes = [card for card in cards if _verbs(card) == {"resign too", "play on"}]
    if not (requests or wishes):
        return
    with suppress(DamagedMatch):
        table = await app.core.matches.open_in(channel_id)
        if isinstance(table, Table):
            if requests and table.proposals.awaited:
                requests.pop()
            if wishes and _can_answer_wish(wishes[-1], table):
                wishes.pop()
        for card in requests + wishes:
            app.buttons.forget(channel_id, [card.id])
            key = "request", card.id
            if not app.core.jobs.knows(key):
                app.core.jobs.submit(key, partial(_strip, app, channel_id, card.id))


def _verbs(card: Card) -> set[str]:
    return {verb_of(each) for each in card.buttons}


def _can_answer_wish(card: Card, table: Table) -> bool:
    """Tell whether the card's buttons work. After a move, only those on the new board do."""
    stands = any(isinstance(side, Team) and side.resigning for side in table.seats)
    return stands and card.is_about(table.id, *table.current_versions)


async def _strip(app: App, channel_id: int, message_id: int) -> None:
    with suppress(*UNDELIVERED):
        await app.channels.strip(channel_id, message_id, None)


async def remove_clicked(ctx: Context) -> None:
    """Delete the message whose button made this request."""
    if ctx.clicked is None:
        return
    posted = Posted(ctx.place.channel_id, ctx.clicked)
    if isinstance(ctx, InteractionContext):
        await ctx.acknowledge()
        if ctx.original_id == ctx.clicked:
            posted = posted._replace(original=Original.of(ctx.interaction))
    if posted.original or not ctx.clicked_in_private:
        _delete(ctx.app, posted)


def _is_question(routes: Routes, card: Card) -> bool:
    on_a_board = [routes.buttons.get(verb_of(each)) for each in card.buttons if board_of(each)[1]]
    return any(route and route.cost is Cost.PLAY for route in on_a_board)


def _delete(app: App, posted: Posted) -> None:
    app.buttons.forget(posted.channel_id, [posted.message_id])
    key = "question", posted.message_id
    if not app.core.jobs.knows(key):
        app.core.jobs.submit(key, partial(old_boards.delete, app, posted))
