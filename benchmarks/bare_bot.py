"""The least that a discord.py command can do for a move: commit one row, and send a fixed PNG."""

import asyncio
import io
import os
from pathlib import Path

import aiosqlite
import discord


async def run(picture: bytes) -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)
    database = await aiosqlite.connect("bare.db", isolation_level=None)
    await database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (notation)"
    )

    @tree.command()
    async def move(interaction: discord.Interaction, notation: str) -> None:
        await database.execute("INSERT INTO moves VALUES (?)", (notation,))
        file = discord.File(io.BytesIO(picture), "board.png")
        await interaction.response.send_message(notation, file=file)

    @client.event
    async def on_ready() -> None:
        print("Ready in the bare bot", flush=True)

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(run(Path("board.png").read_bytes()))
