"""The one place where a request's outcome is sorted: done, a user's mistake, or a fault."""

import logging
from collections.abc import Awaitable, Callable

from bot.backgammon.rules import Refusal
from bot.chat.framework.app import Sent
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import link
from bot.chat.framework.post import NO_UPLOADS, UNDELIVERED, Post
from bot.chat.framework.throttle import TooFast
from bot.matches.service.agreements import AlreadyPaused, DoubleAwaited
from bot.matches.service.challenges import NotYourRematch, RematchExists, TooManyChallenges
from bot.matches.service.computer import ComputerStuck
from bot.matches.service.play import NotShown
from bot.matches.service.reading import NotForEveryone
from bot.matches.service.requests import DamagedMatch, NotPlaying, Stale
from bot.matches.service.starting import ChannelBusy
from bot.runtime.i18n import ENGLISH, Message, _, speaking

log = logging.getLogger(__name__)

_START_YOUR_OWN = Message("Start your own with `/challenge`.")
ADVICE: dict[type[Refusal], Message] = {
    AlreadyPaused: Message("`/resume` starts it again."),
    ComputerStuck: Message("You can also `/abort` the match."),
    DamagedMatch: Message("A moderator can free its channel with `/abort`."),
    DoubleAwaited: Message("Answer it with `/take` or `/drop`."),
    NotForEveryone: Message("Use the slash command, and I will answer in private."),
    NotPlaying: _START_YOUR_OWN,
    NotShown: Message("Use `/board` to show it to them and start their clock."),
    NotYourRematch: _START_YOUR_OWN,
    TooManyChallenges: Message("Finish or abort one first. `/matches` lists them."),
}
"""The service knows no commands, so what to do about its refusals is added here."""


class RefusalWithButtons(Refusal):
    """A refusal that offers a way on. Its buttons are worded in the answer's language."""

    def __init__(self, message: Message | str, post: Callable[[str], Post]) -> None:
        super().__init__(message)
        self.post = post


async def serve(ctx: Context, work: Callable[[], Awaitable[object]]) -> None:
    requests = ctx.app.requests
    if requests.is_repeat(ctx.event_id):
        return
    sent = Sent(ctx.player.id, ctx.place.server_id, ctx.received_at)
    with speaking(ENGLISH), requests.in_hand(ctx.event_id, sent), ctx.acknowledged_in_time():
        try:
            if requests.closing:
                raise Refusal(
                    Message("I am restarting, and the clocks are stopped. Try again in a minute.")
                )
            await ctx.choose_languages()
            try:
                with ctx.core.player_locks.acting(ctx.player.id):
                    await work()
            except Refusal as refusal:
                await _refuse(ctx, refusal)
        except Refusal as refusal:
            await _tell(ctx, refusal.message)
        except UNDELIVERED as error:
            log.warning("Could not answer in channel %s: %r", ctx.place.channel_id, error)
            if ctx.app.channels.note_refused_upload(ctx.place.server_id, error):
                await _tell(ctx, NO_UPLOADS)
        except Exception:
            log.exception("A request failed in channel %s", ctx.place.channel_id)
            await _tell(
                ctx,
                Message(
                    "Something went wrong on my side. Your matches are safe. `/board` shows the "
                    "current position."
                ),
            )


async def _refuse(ctx: Context, refusal: Refusal) -> None:
    if not ctx.app.throttle.refusals.take(ctx.player.id):
        # An answer to a typed message would use up the channel's rate limit for everyone.
        if isinstance(ctx, MessageContext):
            return
        refusal = TooFast()
    ctx.answer_privately()
    text = str(refusal)
    if advice := ADVICE.get(type(refusal)):
        text = f"{text} {advice}"
    elif isinstance(refusal, Stale | RematchExists | ChannelBusy) and (
        match_id := await ctx.core.matches.open_id_in(ctx.place.channel_id)
    ):
        where = link(ctx.place, (await ctx.core.boards.latest(match_id)).message_id)
        text = " ".join([text, _("The current board: {link}", link=where)])
    await ctx.reply(refusal.post(text) if isinstance(refusal, RefusalWithButtons) else Post(text))


async def _tell(ctx: Context, message: Message | str) -> None:
    ctx.answer_privately()
    try:
        await ctx.reply(Post(str(message)))
    except UNDELIVERED as error:
        log.warning("Could not answer in channel %s: %r", ctx.place.channel_id, error)
