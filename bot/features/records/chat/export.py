"""Position IDs and match files, for the tools that backgammon players already use."""

import asyncio

from discord.app_commands import Range

from bot.backgammon.notation.files import write_mat
from bot.backgammon.notation.ids import (
    LONGEST_PASTE,
    cube_note,
    read_id,
    write_gnubg_id,
    write_xgid,
)
from bot.backgammon.rules import VARIANTS, Match, Refusal
from bot.chat.commands.options import VariantKey, id_and_variant
from bot.chat.framework.access import table_here, table_to_show
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import small
from bot.chat.framework.post import NO_FILES, Post, Upload
from bot.chat.framework.routes import button, command, typed
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.records import match_heading
from bot.features.training.chat.position_buttons import position_rows
from bot.matches.model.status import Status
from bot.narration.scenes import scene_of
from bot.render import Scene


def _ids(match: Match) -> str:
    return f"`{write_xgid(match)}`\nGNU Backgammon: `{write_gnubg_id(match)}`"


@command("position")
async def position(
    ctx: Context, id: Range[str, 1, LONGEST_PASTE] | None = None, variant: VariantKey = "backgammon"
) -> None:
    """Show the IDs of the current position, or draw a position from its ID

    Args:
        id: An XGID or a GNU Backgammon ID, or any text that holds one
        variant: The variant that the ID is from, if it is not Backgammon
    """
    if id is None:
        table = await table_here(ctx)
        await ctx.reply(Post(_ids(scene_of(table).match if table.chouette else table.match)))
        return
    match = read_id(id, VARIANTS[variant])
    scene = styled(Scene(match), await ctx.core.settings.preferences(ctx.player.id))
    note = cube_note(match)
    text = f"{_ids(match)}\n{small(str(note))}" if note else _ids(match)
    post = Post(text, rows=position_rows(match))
    await ctx.reply(await with_board(post, scene, can_attach=ctx.can_attach))


@typed("position")
async def typed_position(ctx: MessageContext, text: str) -> None:
    await position(ctx, *id_and_variant(text))


@button("export")
@command("export")
async def export(ctx: Context, match: int | None = None) -> None:
    """Get a match as a .mat file, for GNU Backgammon or eXtreme Gammon

    Args:
        match: The match's number, from /history. Leave it out for the latest one here
    """
    table = await table_to_show(ctx, "export", match)
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    start, names = table.start, table.names
    if table.chouette:
        member = table.member_number(ctx.player.id)
        start, actions, _own = await ctx.core.matches.session(table, member)
        names = names if member is None else (table.members[member].name, table.sides[1].name)
    else:
        actions = await ctx.core.matches.actions(table)
    voided = table.status is Status.VOID
    text = await asyncio.to_thread(write_mat, start, names, actions, voided=voided)
    file = Upload(f"match-{table.id}.mat", text.encode())
    await ctx.reply(Post(match_heading(table), file))
