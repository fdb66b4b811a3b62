"""Takes the README's screenshots in the simulated channel. Run with `python -m tools.screenshots`.

Alice and Bob play a match through the real bot, with fixed dice, choosing from its own hints.
It needs the `preview` extra, and Chromium on PATH.
"""

import asyncio
import io
import random
import re
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PIL import Image

from bot.backgammon.rules import Dice, Move
from bot.features.coach.narration.coaching import choice_text
from tools.camera import photograph
from tools.preview import Server, simulated_server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MARGIN = 14
MAX_BYTES = 250_000

CLUB = ("Alice", "Bob", "Carol", "Dave", "Erin", "Farid", "Greta", "Hiro")

SEED = 3
PICTURED_PLAY = 10
"""Together these choose the position. Look at the pictures after changing either."""


class Match:
    """The members at one board, and what they do there."""

    def __init__(self, server: Server) -> None:
        self.env, self.channel, self.members = server
        self.plays = 0
        self._random = random.Random(SEED)

    async def start(self) -> None:
        alice, bob = self.members
        card = await alice.slash(self.channel, "challenge", opponent=bob, length=3, hints=True)
        await bob.click(card.response, label="Accept")

    @property
    def board(self) -> Any:
        return next(
            message
            for message in reversed(self.channel.history())
            if message.attachments and not message.flags.ephemeral
        )

    @property
    def buttons(self) -> list[str]:
        return labels(self.board)

    @property
    def player(self) -> Any:
        return next(member for member in self.members if member.mention in self.board.content)

    async def hint(self) -> str:
        answer = (await self.player.slash(self.channel, "hint")).response
        # As Discord's "Dismiss message" does, to keep it out of the pictures.
        self.env.backend.delete_message(self.channel.id, answer.id)
        return str(answer.content)

    async def good_plays(self) -> list[str]:
        return re.findall(r"^\d\. (.+?)(?: \(.\d\.\d+\))?$", await self.hint(), re.MULTILINE)

    async def settle_the_cube(self) -> None:
        while {"Roll", "Take"} & set(self.buttons):
            advice = re.search(r"should (?:re)?(double|take|drop)", await self.hint())
            await self.player.click(self.board, label=advice[1].title() if advice else "Roll")

    async def play(self) -> None:
        """Mostly the best play, with enough slips to give the analysis something to say."""
        plays = await self.good_plays()
        play = self._random.choice(plays[:3]) if self._random.random() < 0.4 else plays[0]
        await self.player.send(self.channel, play)
        if not (answer := self.channel.history()[-1]).attachments:
            await self.player.click(answer, label=labels(answer)[0])  # it asks what was meant
        self.plays += 1

    async def play_the_best(self) -> None:
        """Roll if need be, and make the engine's play. It needs no `/hint`."""
        player, core = self.player, self.env.bot.core
        if "Roll" in self.buttons:
            await player.click(self.board, label="Roll")
        table = await core.matches.open_in(self.channel.id)
        hint = await core.engine.hint(table.match, user=0)
        best = choice_text(table.match.game, Move(hint.plays[0].steps))
        await player.slash(self.channel, "move", notation=best)


def labels(message: Any) -> list[str]:
    return [button.label for row in message.components for button in row.children]


def fixed_dice(_seed: bytes, number: int, _event_id: int) -> Dice:
    dice = random.Random(f"{SEED}:{number}")
    return Dice(dice.randint(1, 6), dice.randint(1, 6))


async def take(scene: Match | Server, viewer: Any, name: str) -> None:
    """Save the last message of the channel, as `viewer` sees it on a phone."""
    png = await photograph(scene.env, scene.channel, viewer, last=1)
    save(png, IMAGES / f"screenshot-{name}.png")


def save(png: bytes, path: Path) -> None:
    crop = Image.open(io.BytesIO(png)).convert("RGB")
    picture = Image.new("RGB", (crop.width, crop.height + 4 * MARGIN), crop.getpixel((0, 0)))
    picture.paste(crop, (0, 2 * MARGIN))
    picture.save(path, optimize=True)
    if path.stat().st_size > MAX_BYTES:
        picture.quantize(
            method=Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
        ).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


async def take_all(match: Match) -> None:
    await match.start()
    while match.plays < PICTURED_PLAY:
        await match.settle_the_cube()
        await match.play()
    await match.settle_the_cube()
    player = match.player
    await take(match, player, "turn")

    await player.click(match.board, label=match.buttons[0])
    await take(match, player, "tap")

    while "Analyze" not in match.buttons:
        await match.play()
        await match.settle_the_cube()
    await player.click(match.board, label="Analyze")
    await take(match, player, "analysis")


async def take_tournament(server: Server) -> None:
    """A knockout of eight, with one semi-final in play and the last quarter-final waiting."""
    env, channel, members = server
    host, lookup = (
        members[0],
        env.bot.routes.commands["tournament create"].given["tournaments"].lookup,
    )
    created = await host.slash(channel, "tournament create", name="Friday Cup", length=3)
    for member in members:
        await member.click(created.response, label="Join")
    with patch("random.SystemRandom", lambda: random.Random(SEED)):
        await host.slash(channel, "tournament start")
    by_id, chance = {member.id: member for member in members}, random.Random(SEED)
    for finishes in (True, True, True, False):
        edition = await lookup.find(1)
        fixture = edition.waiting[0 if finishes else -1]
        thread = next(each for each in channel.threads if each.id == fixture.thread_id)
        players = [by_id[player.id] for player in edition.players(fixture)]
        for player in players:
            await player.click(thread.history()[0], label="Ready")
        if finishes:
            await chance.choice(players).slash(thread, "resign", what="match")
    await host.slash(channel, "tournament standings")
    await take(server, host, "tournament")


async def take_chouette(server: Server) -> None:
    """Four friends in their second game, with the box's double taken by two of the team."""
    _, channel, members = server
    table = Match(server)
    await members[0].slash(channel, "chouette")
    for member in members[1:]:
        await member.click(channel.history()[-1], label="Join")
    await members[0].click(channel.history()[-1], label="Start")
    for answers in (("Drop", "Drop", "Drop"), ("Take", "Take", "Drop")):
        for _ in range(6):
            await table.play_the_best()
        while "Cube by cube…" not in table.buttons:
            await table.play_the_best()
        box = table.player
        await box.click(table.board, label="Double")
        team = [member for member in members if member is not box]
        for member, answer in zip(team, answers, strict=True):
            await member.click(table.board, label=answer)
    await take(server, box, "chouette")


async def main() -> None:
    with patch("bot.backgammon.dice.throw", fixed_dice):
        async with simulated_server() as server:
            await take_all(Match(server))
        async with simulated_server(names=CLUB) as server:
            await take_tournament(server)
        with patch("bot.backgammon.dice.order", lambda _seed, count, _id: list(range(count))):
            async with simulated_server(names=CLUB[:4]) as server:
                await take_chouette(server)


if __name__ == "__main__":
    asyncio.run(main())
