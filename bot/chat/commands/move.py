"""A move in notation: by command, or typed in the channel, where it may just as well be chat."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.backgammon.notation.moves import LONGEST_MOVE, suggest
from bot.backgammon.rules import Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.own_turn import Turn
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.routes import Cost, command, suggests, typed

_MOST_CHOICES = 25


async def _legal_plays(
    answering: Answering, interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    player_id = interaction.user.id
    with suppress(Refusal):
        for question in await answering.open_to(player_id, interaction.channel_id or 0):
            game = question.match.game
            if game.dice and question.waits_for(player_id):
                plays = suggest(text, game.position, game.dice, game.turn, _MOST_CHOICES)
                return [app_commands.Choice(name=play, value=play) for play in plays]
    return []


@typed("move", Cost.PLAY)
@command("move", Cost.PLAY)
@suggests(notation=_legal_plays)
async def move(
    answering: Answering, ctx: Context, notation: app_commands.Range[str, 1, LONGEST_MOVE]
) -> None:
    """Play your roll

    Args:
        notation: From/to for each checker, like 8/5 6/5, bar/22 or 6/off
    """
    await answering.move(ctx, notation)


def replies_to_a_person(ctx: MessageContext) -> bool:
    """Return whether the message replies to a member, and so may be advice and not a move."""
    replied_to = ctx.message.reference and ctx.message.reference.resolved
    return isinstance(replied_to, discord.Message) and replied_to.author != ctx.member.guild.me


async def edited_move(
    answering: Answering, ctx: MessageContext, text: str, *, addressed: bool
) -> None:
    """Offer the move in a mended message of this turn. An edit alone never makes a move."""
    questions = await answering.open_to(ctx.player.id, ctx.place.channel_id)
    if not (questions and isinstance(turn := questions[0], Turn)):
        return
    if ctx.message.id < ((await ctx.core.boards.latest(turn.table.id)).message_id or 0):
        return
    try:
        await answering.move(ctx, text, addressed=addressed, sure=False)
    except RefusalWithButtons:
        raise
    except Refusal:
        return  # The message has had its reason once.
