"""Ending or holding a match other than by playing it out."""

import asyncio
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.chat.access import (
    elsewhere,
    request_at,
    request_here,
    require_moderator,
    table_here,
    table_to_read,
)
from bot.chat.ask import Ask
from bot.chat.post import UNDELIVERED, Button, Post, in_rows
from bot.chat.registry import Cost, button, command
from bot.chat.text import bold
from bot.narration.words import count
from bot.rules import Format, Phase, Refusal, Win
from bot.service.tables import Request, seat_of
from bot.storage.table import Proposal, Status, Table

Resignation = Literal["single", "gammon", "backgammon", "match"]
_UNKNOWN_MEMBER = 10007


@button("resign", Cost.PLAY)
@command("resign", Cost.PLAY)
async def resign(ask: Ask, what: Resignation | None = None) -> None:
    """Offer to resign this game, or resign the whole match

    Args:
        what: Leave it out to see what each would cost
    """
    table = await table_here(ask)
    request = request_at(ask, table)
    if what is None:
        await ask.reply(_resign_menu(ask, table), private=True)
    elif what == "match":
        table = await ask.service.play.forfeit(request)
        await ask.bot.courier.played(table, ask, receipt="You resigned.")
    else:
        table = await ask.service.play.resign(request, Win[what.upper()])
        await ask.bot.courier.played(table, ask, receipt="Your resignation is posted.")


def _resign_menu(ask: Ask, table: Table) -> Post:
    match = table.match
    most = match.most_to_lose(seat_of(table, request_at(ask, table)))
    buttons = []
    if match.game.phase is Phase.DOUBLED:
        text = "A double is on offer, so this game cannot be resigned until that is answered."
    else:
        text = "An offer needs your opponent's consent. Resigning takes effect at once."
        for win in Win:
            if win <= most:
                name, worth = win.name.lower(), count(win * match.game.cube.value, "point")
                label = f"{'Resign' if win is most else 'Offer'} a {name} ({worth})"
                buttons.append(Button.of(label, "resign", table, name))
    if match.terms.is_match:
        style = ButtonStyle.danger
        buttons.append(Button.of("Resign the whole match", "resign", table, "match", style=style))
    if match.terms.format is Format.SESSION and not match.stopping:
        buttons.append(Button.of("Stop after this game", "stop", table))
    return Post(text, rows=in_rows(buttons, 1))


@button("stop", Cost.PLAY)
@command("stop", Cost.PLAY)
async def stop(ask: Ask) -> None:
    """End a session after this game, or at once if nobody has moved in it"""
    table = await ask.service.play.stop(await request_here(ask))
    await ask.bot.courier.played(table, ask, receipt="You asked to stop.")


@button("claim", Cost.PLAY)
@command("claim", Cost.PLAY)
async def claim(ask: Ask) -> None:
    """Claim the win once your opponent has run out of time"""
    await ask.bot.courier.played(await ask.service.play.claim(await request_here(ask)), ask)


@command("pause", Cost.TABLE)
async def pause(ask: Ask) -> None:
    """Ask your opponent to pause the clock"""
    table = await ask.service.steward.propose(await request_here(ask), Proposal.PAUSE)
    await ask.bot.courier.show(table, ask)


@button("resume", Cost.PLAY)
@command("resume", Cost.PLAY)
async def resume(ask: Ask) -> None:
    """Say that you are back from a pause"""
    table = await ask.service.steward.resume(await request_here(ask))
    await ask.bot.courier.show(
        table, ask, note=None if table.is_paused else "The clock is running again."
    )


@button("agree", Cost.PLAY)
async def agree(ask: Ask, proposal: Proposal) -> None:
    await answer_proposal(ask, await request_here(ask), proposal, agree=True)


@button("disagree", Cost.PLAY)
async def disagree(ask: Ask, proposal: Proposal) -> None:
    await answer_proposal(ask, await request_here(ask), proposal, agree=False)


async def answer_proposal(ask: Ask, request: Request, proposal: Proposal, *, agree: bool) -> None:
    table = await ask.service.steward.answer(request, proposal, agree=agree)
    verb = "agrees to" if agree else "would rather not"
    await ask.bot.courier.show(table, ask, note=f"{bold(ask.player.name)} {verb} {proposal}.")


@command("abort", Cost.TABLE)
async def abort(ask: Ask, match: int | None = None) -> None:
    """Call a match off, unrated. It takes both players, or a moderator

    Args:
        match: Its number, if it is in another channel
    """
    table = await table_here(ask) if match is None else await table_to_read(ask, match)
    steward, request = ask.service.steward, request_at(ask, table)
    color = table.color_of(ask.player.id)
    if color is None:
        if not ask.is_moderator:
            raise Refusal("Only its players, or someone with Manage Server, can abort a match.")
        table = await steward.abort(table.id, ask.player.id)
    elif table.status is Status.OFFERED:
        table = await ask.service.lobby.withdraw(request)
    elif await _has_left(ask, table.player(seat_of(table, request).opponent).id):
        table = await steward.abandon(request)
    else:
        table = await steward.propose(request, Proposal.ABORT)
    await _tell_channel(ask, table)


async def _has_left(ask: Ask, player_id: int) -> bool:
    """Without the members intent, the only way to know is to ask."""
    if player_id > 0:
        try:
            async with asyncio.timeout(1.5):  # the command must be answered within three
                await ask.member.guild.fetch_member(player_id)
        except discord.NotFound as error:
            return error.code == _UNKNOWN_MEMBER
        except UNDELIVERED:
            pass
    return False


@command("void")
@app_commands.default_permissions(manage_guild=True)
async def void(ask: Ask, match: int) -> None:
    """Strike a finished match from the record, and work the ratings out again

    Args:
        match: Its number, shown on the result and in /history
    """
    require_moderator(ask)
    table = await table_to_read(ask, match)
    await _tell_channel(ask, await ask.service.steward.void(table.id, ask.player.id))


async def _tell_channel(ask: Ask, table: Table) -> None:
    if not elsewhere(ask, table):
        await ask.bot.courier.show(table, ask)
        return
    done = Post(f"Done. I am telling <#{table.place.channel_id}>.")
    await ask.bot.courier.show_after(ask.reply(done, private=True), table)
