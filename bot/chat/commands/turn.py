"""Taking a turn: moves, rolls, the cube, and answers to what the opponent offers."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.access import request_at, request_here, table_here
from bot.chat.ask import Ask, MessageAsk
from bot.chat.boundary import Choose
from bot.chat.commands.ending import answer_proposal
from bot.chat.commands.tap import draft_post, play_button
from bot.chat.post import Post, in_rows
from bot.chat.registry import Cost, button, command, typed
from bot.notation import LONGEST_MOVE, looks_like_move, suggest
from bot.rules import Accept, Ambiguous, Beaver, Double, Drop, Phase, Refusal, Refuse, Take
from bot.service.play import steps_meant
from bot.service.tables import seat_of
from bot.storage.table import Proposal, Status, Table

_MOST_CHOICES = 25


async def _legal_plays(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    table: Table | None = None
    with suppress(Refusal):
        service = interaction.client.service  # type: ignore[attr-defined]
        table = await service.tables.open_in(interaction.channel_id)
    if (
        table is None
        or table.to_act is None
        or table.player(table.to_act).id != interaction.user.id
    ):
        return []
    game = table.match.game
    if game.dice is None or game.resignation:
        return []
    plays = suggest(text, game.position, game.dice, game.turn, _MOST_CHOICES)
    return [app_commands.Choice(name=play, value=play) for play in plays]


@typed("move", Cost.PLAY)
@command("move", Cost.PLAY)
@app_commands.autocomplete(notation=_legal_plays)
async def move(ask: Ask, notation: app_commands.Range[str, 1, LONGEST_MOVE]) -> None:
    """Play your roll

    Args:
        notation: From/to for each checker, like 8/5 6/5, bar/22 or 6/off
    """
    table = await table_here(ask)
    request = request_at(ask, table)
    color = seat_of(table, request)
    try:
        if (await ask.service.choices.preferences(ask.player.id)).confirm_moves:
            steps = steps_meant(table, color, notation)
            await ask.reply(await draft_post(ask, table, steps), private=True)
            return
        moved = await ask.service.play.move(request, notation)
    except Ambiguous as doubt:
        buttons = [
            play_button(play, table, steps_meant(table, color, play))
            for play in doubt.candidates[:_MOST_CHOICES]
        ]
        raise Choose(Post(str(doubt), rows=in_rows(buttons))) from doubt
    await ask.bot.courier.played(moved, ask)


async def bare_move(ask: MessageAsk, text: str) -> None:
    """A message with nothing in front, which may just as well be chat."""
    table = await ask.service.tables.open_in(ask.place.channel_id)
    if table is None or table.to_act is None or table.to_act is not table.color_of(ask.player.id):
        return
    try:
        await move(ask, text)
    except Refusal as refusal:
        if looks_like_move(text) or isinstance(refusal, Choose):
            raise


@button("roll", Cost.PLAY)
@command("roll", Cost.PLAY)
async def roll(ask: Ask, until_open: bool = False) -> None:
    """Roll without doubling

    Args:
        until_open: Shut out on the bar? Keep rolling, and never double, until you can enter
    """
    table = await ask.service.play.roll(await request_here(ask), until_open=until_open)
    # A roll is the same player's turn going on, so it needs no message of its own.
    await ask.bot.courier.played(table, ask, in_place=table.has_just_rolled and not table.is_paused)


async def _decide(ask: Ask, action: Double | Take | Drop | Beaver | Accept | Refuse) -> None:
    table = await ask.service.play.decide(await request_here(ask), action)
    await ask.bot.courier.played(table, ask)


@button("double", Cost.PLAY)
@command("double", Cost.PLAY)
async def double(ask: Ask) -> None:
    """Offer to double the stakes, before you roll"""
    await _decide(ask, Double())


@button("take", Cost.PLAY)
@command("take", Cost.PLAY)
async def take(ask: Ask) -> None:
    """Take a double: play on for twice the stakes, owning the cube"""
    await _decide(ask, Take())


@button("drop", Cost.PLAY)
@command("drop", Cost.PLAY)
async def drop(ask: Ask) -> None:
    """Drop a double: lose this game at the present stakes"""
    await _decide(ask, Drop())


@button("beaver", Cost.PLAY)
@command("beaver", Cost.PLAY)
async def beaver(ask: Ask) -> None:
    """Answer a double by doubling again and keeping the cube"""
    await _decide(ask, Beaver())


@button("accept", Cost.PLAY)
@command("accept", Cost.PLAY)
async def accept(ask: Ask) -> None:
    """Accept a challenge, a resignation, or a request to pause or abort"""
    await _answer(ask, agree=True)


@button("decline", Cost.PLAY)
@command("decline", Cost.PLAY)
async def decline(ask: Ask) -> None:
    """Decline a challenge, a resignation, or a request to pause or abort"""
    await _answer(ask, agree=False)


async def _answer(ask: Ask, *, agree: bool) -> None:
    table = await table_here(ask)
    request = request_at(ask, table)
    service, game = ask.service, table.match.game
    # A challenge's buttons are for version 0, whatever has happened since.
    if table.status is Status.OFFERED or request.version == 0:
        table = await (service.lobby.accept if agree else service.lobby.decline)(request)
        await ask.bot.courier.show(table, ask)
        return
    seat_of(table, request)
    proposal = None if table.proposal is Proposal.RESUME else table.proposal
    if ask.clicked or (game.resignation and not proposal):
        await _decide(ask, Accept() if agree else Refuse())
    elif proposal and (game.resignation or game.phase is Phase.DOUBLED):
        raise Refusal("Two things are waiting for an answer, so please use the buttons.")
    elif proposal:
        await answer_proposal(ask, request, proposal, agree=agree)
    elif game.phase is Phase.DOUBLED:
        raise Refusal("A double is answered with `/take` or `/drop`.")
    else:
        raise Refusal("Nothing is waiting for your answer.")


@command("board", Cost.TABLE)
async def board(ask: Ask) -> None:
    """Show the live board again"""
    await ask.bot.courier.show(await table_here(ask), ask, ping=False)
