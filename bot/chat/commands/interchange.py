"""Position IDs and match files, for the tools that backgammon players already use."""

import asyncio

from discord.app_commands import Range

from bot.chat.access import elsewhere, table_here, table_to_show
from bot.chat.ask import Ask, MessageAsk
from bot.chat.commands.options import VariantKey
from bot.chat.pictures import styled, with_board
from bot.chat.post import NO_FILES, Post, Upload
from bot.chat.registry import button, command, typed
from bot.notation import read_id, write_gnubg_id, write_mat, write_xgid
from bot.render import Scene
from bot.rules import VARIANTS, Match, Refusal
from bot.storage.table import Status


def id_and_variant(text: str) -> tuple[str | None, VariantKey]:
    """An ID may hold spaces, as when it is pasted with its labels."""
    words = text.split()
    for key in ("nackgammon", "hypergammon", "backgammon"):
        if key in words:
            words.remove(key)
            return " ".join(words) or None, key
    return text.strip() or None, "backgammon"


def _ids(match: Match) -> str:
    return f"`{write_xgid(match)}`\nGNU Backgammon: `{write_gnubg_id(match)}`"


@command("position")
async def position(
    ask: Ask, id: Range[str, 1, 200] | None = None, variant: VariantKey = "backgammon"
) -> None:
    """Show the IDs of the live position, or draw a pasted one

    Args:
        id: An XGID or a GNU Backgammon ID
        variant: The one that the ID is from, since an ID does not say
    """
    if id is None:
        table = await table_here(ask)
        if table.status is Status.OFFERED:
            raise Refusal("The challenge here has not been accepted yet.")
        await ask.reply(Post(_ids(table.match)))
        return
    match = read_id(id, VARIANTS[variant])
    scene = styled(Scene(match), await ask.service.choices.preferences(ask.player.id))
    await ask.reply(await with_board(Post(_ids(match)), scene, can_attach=ask.can_attach))


@typed("position")
async def typed_position(ask: MessageAsk, text: str) -> None:
    await position(ask, *id_and_variant(text))


@button("export")
@command("export")
async def export(ask: Ask, match: int | None = None) -> None:
    """Get a match as a .mat file, for GNU Backgammon or eXtreme Gammon

    Args:
        match: Its number, from /history. The latest here, unless you give one
    """
    table = await table_to_show(ask, "export", match)
    if not table.version:
        raise Refusal("That match never began.")
    if not ask.can_attach:
        raise Refusal(NO_FILES)
    actions = await ask.service.tables.actions(table)
    text = await asyncio.to_thread(write_mat, table.offer.terms, table.names, actions)
    file = Upload(f"match-{table.id}.mat", text.encode())
    await ask.reply(Post(f"Match #{table.id}", file), private=elsewhere(ask, table))
