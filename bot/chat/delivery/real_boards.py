"""Shows a result from a real board in its own channel: as the request's answer, or else later."""

from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.views.real_board import real_board_card
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.table import Table
from bot.matches.service.events import event_of
from bot.runtime.outbox import Order, Outgoing

_CARD = "real board card"


async def answer_with_result(ctx: Context, result: RealBoardResult) -> None:
    """Show a result that the request has just recorded. Another channel's is shown in private."""
    is_here = result.place.channel_id == ctx.place.channel_id
    ctx.answer_privately(not is_here)
    await ctx.update(real_board_card(result))
    if is_here:
        async with ctx.core.database.transaction(durable=False) as tx:
            await ctx.core.events.handled(tx, _CARD, result.id, 1)


def is_real_board(event: MatchEvent, item: Challenge | Table | None) -> bool:
    """Tell whether the event is that a result from a real board was recorded or voided."""
    return item is None and event.kind in (EventKind.FINISHED, EventKind.VOIDED)


class RealBoardPublisher:
    def __init__(self, app: App) -> None:
        self._app = app
        app.core.events.store_as(_CARD, is_real_board)
        app.poster.handle(_CARD, self._post, Order.SUBJECT)

    async def _post(self, item: Outgoing) -> None:
        core, event = self._app.core, event_of(item)
        await self._app.requests.finished(event.request_id)
        result = await core.real_boards.find(item.subject)
        if result and event in core.events.waiting(_CARD, item.subject):
            await self._app.channels.send(item.channel_id, real_board_card(result), item.id)
