"""Checking the dice."""

import asyncio

import discord

from bot.backgammon.rules import ROLLS, Refusal
from bot.chat.framework.access import table_to_show
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold
from bot.chat.framework.post import Post, Upload
from bot.chat.framework.routes import button, command
from bot.chat.views.records import match_heading
from bot.features.records.chat.stats import player_named
from bot.features.records.service.records import Records
from bot.matches.model.seats import name_of
from bot.matches.service.proof import prove
from bot.narration.fairness import dice_lines, proof_sentence, what_it_proves
from bot.render import dice_chart
from bot.runtime.i18n import Message, _


@button("verify")
@command("verify")
async def verify(ctx: Context, match: int | None = None) -> None:
    """Check that nobody changed the dice of a finished match

    Args:
        match: The match's number, from /history. Leave it out for the latest one here
    """
    table = await table_to_show(ctx, "verify", match, ended=True)
    proof = await asyncio.to_thread(prove, table, await ctx.core.matches.log(table))
    lines = [match_heading(table), proof_sentence(proof, table.id), what_it_proves(proof)]
    await ctx.reply(Post("\n".join(lines), Upload(f"match-{table.id}-dice.json", proof.file)))


@command("dice")
async def dice(records: Records, ctx: Context, player: discord.User | None = None) -> None:
    """Compare a player's rolls with fair dice

    Args:
        player: Which player. Leave it out for yourself
    """
    who = player_named(ctx, player)
    counts = await records.rolls(ctx.place.server_id, who.id)
    name = bold(name_of(who))
    if not counts:
        raise Refusal(Message("{name} has not rolled here yet.", name=name))
    chart = await asyncio.to_thread(dice_chart, {roll: counts[roll] for roll in ROLLS})
    lines = await asyncio.to_thread(dice_lines, counts)
    alt = " ".join(
        [_("How often each number and a double came up, compared with fair dice."), lines[0]]
    )
    heading = _("The dice of {name}", name=name)
    await ctx.reply(Post("\n".join([heading, *lines]), Upload("dice.png", chart, alt)))
