"""A rated match on the real process, from its challenge to the leaderboard."""

import re

from tests.loopback.pair import Pair
from tests.loopback.server import Loopback, until


async def play_to_the_leaderboard(discord: Loopback, pair: Pair) -> list[tuple[int, int]]:
    """Play a match out, by `/move` and `!move` in turns. Return each ranked ID and its rating.

    A typed move is answered by a post in the channel, which is what Discord's limits count.
    """
    await pair.begin()
    typing = False
    while pair.status == "playing":
        before, typing = pair.version, not typing
        if typing:
            play = pair.play()
            await discord.say(pair.channel, pair.on_turn, f"!move {play}")
        else:
            await pair.step()
        await until(lambda: pair.has_its_board() and pair.version > before)  # noqa: B023
    leaderboard = await (await discord.slash(pair.channel, pair.players[0], "leaderboard"))
    rows = re.findall(r"(?m)^`\d\.` \*\*Player (\d+).*? · (\d{4})\b", leaderboard.text)
    return [(int(player), int(rating)) for player, rating in rows]
