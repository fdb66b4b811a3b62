"""Rolls, the cube, and answers to what the opponent offers."""

from collections.abc import Sequence

from bot.backgammon.rules import Beaver, Double, Drop, Phase, Take
from bot.chat.commands.move import answer_typed, own_table, replies_to_a_person
from bot.chat.commands.tap import make
from bot.chat.delivery.boards import BoardPublisher, played, show
from bot.chat.framework.access import open_here, request_at, request_here, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.feature import BeforePlay, Questions
from bot.chat.framework.markup import bold
from bot.chat.framework.routes import Cost, Routes, button, command
from bot.matches.model.events import EventKind
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import Message


async def unaddressed_decision(
    questions: Sequence[Questions], ctx: MessageContext, routes: Routes, word: str
) -> None:
    """A lone word is a command only from the player who has that very decision."""
    if await answer_typed(questions, ctx, word, addressed=False) or not (
        seat := await own_table(ctx)
    ):
        return
    table, color = seat
    match = table.match
    doubled = match.game.phase is Phase.DOUBLED and not match.game.resignation
    is_open = {"roll": match.may_double, "double": match.may_double, "beaver": match.may_beaver}
    if table.to_act is not color or not is_open.get(word, doubled) or replies_to_a_person(ctx):
        return
    if not doubled or await _could_see_the_double(ctx, table):
        await routes.commands[word].follow(ctx)


async def _could_see_the_double(ctx: MessageContext, table: Table) -> bool:
    """A "pass" that crosses with a double is about something else."""
    boards = ctx.core.boards
    shown = await boards.latest(table.id)
    unshown = (event for event in boards.unshown(table.id) if event.revision > shown.revision)
    return not any(event.kind is EventKind.PLAYED for event in unshown)


async def _answers_a_quiz(questions: Sequence[Questions], ctx: Context, word: str) -> bool:
    return ctx.clicked is None and await answer_typed(questions, ctx, word)


@button("roll", Cost.PLAY)
@command("roll", Cost.PLAY)
async def roll(
    questions: Sequence[Questions],
    ctx: Context,
    until_open: bool = False,
    always: bool | None = None,
) -> None:
    """Roll without doubling

    Args:
        until_open: Shut out on the bar? Keep rolling, and never double, until you can enter
        always: True: I roll for you all match, and you never double. False: you choose again
    """
    if always is not None:
        await roll_automatically(ctx, always)
    elif not await _answers_a_quiz(questions, ctx, "roll"):
        then = AutoRoll.UNTIL_OPEN if until_open else None
        await played(ctx, await ctx.core.turns.roll(await request_here(ctx), then))


@button("autoroll", Cost.TABLE)
async def roll_automatically(ctx: Context, on: bool) -> None:
    table = await table_here(ctx)
    request = request_at(ctx, table)
    if ctx.clicked:
        # Both players see the button, and a stray tap must not cost the other one the cube.
        on_turn(table, seat_of(table, request))
    table = await ctx.core.turns.roll_automatically(request, on)
    name = bold(ctx.player.name)
    ctx.note = (
        Message("I roll for {name} from now on. `/roll always:False` ends that.", name=name)
        if on
        else Message("Once more, {name} chooses whether to roll or double.", name=name)
    )
    await show(ctx, table)


async def _decide(
    questions: Sequence[Questions],
    before_play: Sequence[BeforePlay],
    ctx: Context,
    action: Double | Take | Drop | Beaver,
) -> None:
    if not await _answers_a_quiz(questions, ctx, type(action).__name__.lower()):
        await make(before_play, ctx, await table_here(ctx), action)


@button("double", Cost.PLAY)
@command("double", Cost.PLAY)
async def double(
    questions: Sequence[Questions], before_play: Sequence[BeforePlay], ctx: Context
) -> None:
    """Offer to double the stakes, before you roll"""
    await _decide(questions, before_play, ctx, Double())


@button("take", Cost.PLAY)
@command("take", Cost.PLAY)
async def take(
    questions: Sequence[Questions], before_play: Sequence[BeforePlay], ctx: Context
) -> None:
    """Take a double: play on for twice the stakes, owning the cube"""
    await _decide(questions, before_play, ctx, Take())


@button("drop", Cost.PLAY)
@command("drop", Cost.PLAY)
async def drop(
    questions: Sequence[Questions], before_play: Sequence[BeforePlay], ctx: Context
) -> None:
    """Drop a double: lose this game at the present stakes"""
    await _decide(questions, before_play, ctx, Drop())


@button("beaver", Cost.PLAY)
@command("beaver", Cost.PLAY)
async def beaver(
    questions: Sequence[Questions], before_play: Sequence[BeforePlay], ctx: Context
) -> None:
    """Answer a double by doubling again and keeping the cube"""
    await _decide(questions, before_play, ctx, Beaver())


@button("accept", Cost.PLAY)
@command("accept", Cost.PLAY)
async def accept(ctx: Context) -> None:
    """Accept a challenge, a resignation, or a request to pause or abort"""
    await _answer(ctx, agree=True)


@button("decline", Cost.PLAY)
@command("decline", Cost.PLAY)
async def decline(ctx: Context) -> None:
    """Decline a challenge, a resignation, or a request to pause or abort"""
    await _answer(ctx, agree=False)


async def _answer(ctx: Context, *, agree: bool) -> None:
    agreements = ctx.core.agreements
    answer = agreements.answer_offer if ctx.clicked else agreements.answer_whatever_waits
    await show(ctx, await answer(await request_here(ctx), agree=agree))


@command("board", Cost.TABLE)
async def board(ctx: Context) -> None:
    """Show the live board again"""
    await ctx.app.part(BoardPublisher).answer(ctx, await open_here(ctx), again=True)
