"""Long pasts, beside a tenth of the size: `python -m benchmarks.records`.

One player has 30,000 rated matches, and an analysed session of 200 games. Two strangers play on
all the while, so that any request that holds up their moves shows.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path

from benchmarks import archive
from benchmarks.measures import Targets, ms, sized
from bot.backgammon.engine import Engine, Mistake, PlayerReview, Review
from bot.backgammon.rules import (
    Action,
    Dice,
    Format,
    Match,
    Move,
    Phase,
    Roll,
    Stop,
    Terms,
    events,
    legal_plays,
)
from bot.features.services import Features
from bot.matches.core import Core
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.progress import Cause, Entry, Progress
from bot.matches.model.seats import Player
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome, Table
from bot.runtime.uptime import Time
from tests.loopback.channels import Asked, Shown
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Channel, Person
from tests.loopback.process import DATABASE, Process
from tests.loopback.server import Loopback

MATCHES, GAMES = sized(30_000, least=500), sized(200, least=20)
TIMES, PAGES = sized(9), sized(5)
READING = 2
"""Seconds spent on a mistake before turning the page."""
LONGEST_WAIT = 0.25
_REGULAR, *_OTHERS = archive.player_ids(200)
_FIRST_OPENING = "/replay of the session, the first time"
_SUMMARY = "/analyze of the session"
_FIRST_PAGE, _FIRST_PAGE_WITHIN = "The first page of its mistakes", 0.5
_WHOLE_PAGE = "That page with the engine's figures"
_GROWING = (_SUMMARY, "/stats")
"""They chart every move, and every match."""


def _next_action(match: Match, games: int, chance: random.Random) -> Action:
    game = match.game
    if len(match.results) == games:
        return Stop(game.turn, at_once=True)
    if game.phase is Phase.TO_MOVE:
        plays = legal_plays(game.position, game.dice)[:3]
        return Move(chance.choice(plays).steps if plays else ())
    return Roll(Dice(chance.randint(1, 6), chance.randint(1, 6)))


async def _add_session(path: Path, channel: Channel, games: int) -> int:
    """Its review calls every fifth play a mistake."""
    chance, conditions = random.Random(5), Conditions(Terms(format=Format.SESSION, length=0), False)
    start = Match.start(conditions.terms)
    progress, entries = Progress(start, 0), []
    while not (match := progress.match).over:
        action = _next_action(match, games, chance)
        cause = Cause.PLAYER if isinstance(action, Move) else Cause.AUTOMATIC
        entries.append(Entry(action, match.to_act, cause, len(entries)))
        progress = progress.after(entries[-1])
    core = Core(path, Engine(), Time(time.time, time.monotonic))
    await core.open()
    place, seed = Place(channel.server_id, channel.id), core.starter.new_seed()
    seats = Player(_REGULAR, "Regular"), Player(_OTHERS[0], "Rival")
    table = Table(0, place, Origin(), conditions, seats, seed, start, progress)
    async with core.database.transaction() as tx:
        table = replace(table, outcome=Outcome(Status.FINISHED))
        table = await core.matches.write(tx, None, table, entries, request_id=0)
        await tx.execute("DELETE FROM outbox")
    chance.seed(7)  # so that both sizes show the same mistakes first
    mistakes = tuple(
        Mistake(number, index, before.game.turn, 0.05, action, action)
        for number, game in enumerate(await core.matches.games(table))
        for index, (before, action, _) in enumerate(events(*game))
        if isinstance(action, Move) and action.steps and chance.random() < 0.2
    )
    review = Review((PlayerReview(), PlayerReview()), (0.5,) * (len(entries) // 2), (0,), mistakes)
    coach = Features(core).coach
    await coach.keep(await coach.ask_about_match(table, place, _REGULAR), review)
    await core.close()
    return table.id


class Timings:
    def __init__(self, strangers: Pair) -> None:
        self.answers: dict[str, list[float]] = defaultdict(list)
        self.moves: dict[str, list[float]] = defaultdict(list)
        self._strangers = strangers

    async def _answer(self, label: str, request: Awaitable[Asked]) -> Shown:
        start = time.perf_counter()
        asked = await request
        shown = await asked
        # A click that is acknowledged first leaves its message as it was, until the real answer.
        while shown.text == asked.event.get("message", {}).get("content"):
            asked.answer = asyncio.Future()
            shown = await asked
        if not (shown.has_file or shown.buttons):
            raise RuntimeError(f"{label} was refused: {shown.text}")
        self.answers[label].append(shown.at - start)
        # A mistake's page may come first without the engine's figures and its buttons.
        while shown.text.startswith("**Mistake") and not shown.buttons:
            asked.answer = asyncio.Future()
            shown = await asked
        if label == _FIRST_PAGE:
            self.answers[_WHOLE_PAGE].append(shown.at - start)
        return shown

    async def beside_moves(self, label: str, request: Awaitable[Asked]) -> Shown:
        answer = asyncio.create_task(self._answer(label, request))
        while not answer.done():
            await self._strangers.begin()
            asked = await self._strangers.act()
            start = time.perf_counter()
            self.moves[label].append((await asked).at - start)
        return await answer


async def _measure(folder: Path, models: Path, share: int) -> Timings:
    async with Loopback(UNLIMITED) as discord:
        tables = [discord.add_channel() for _ in range(50)]
        lounge, side_table = discord.add_channel(), discord.add_channel()
        chance = random.Random(6)
        finished = [
            archive.Seating(chance.choice(tables), *chance.sample([_REGULAR, other], 2))
            for other in chance.choices(_OTHERS, k=MATCHES // share)
        ]
        await archive.build(folder / DATABASE, models, finished, [])
        session = await _add_session(folder / DATABASE, tables[0], GAMES // share)
        async with Process(discord.port, folder):
            players = Person(1), Person(2)
            strangers = Pair(discord, Onlooker(folder), side_table, players, length=25, cube=False)
            await strangers.begin()
            timings, regular = Timings(strangers), Person(_REGULAR)
            opening = discord.slash(lounge, regular, "replay", match=session, game=GAMES // share)
            frame = await timings.beside_moves(_FIRST_OPENING, opening)
            for _ in range(TIMES):
                frame = await timings.beside_moves(
                    "A step of that replay", discord.click(regular, frame, "▶")
                )
                lookup = discord.slash(lounge, regular, "replay")
                await timings.beside_moves("/replay of the asker's last match", lookup)
            reader = Person(_OTHERS[-1])
            opening = discord.slash(lounge, reader, "analyze", match=session)
            page = await timings.beside_moves(_SUMMARY, opening)
            for title in [_FIRST_PAGE, *["The next page"] * PAGES]:
                onward = next(label for label in page.buttons if label.endswith("▶"))
                page = await timings.beside_moves(title, discord.click(reader, page, onward))
                await asyncio.sleep(READING)
            for name, asker in zip(("history", "dice", "stats"), _OTHERS, strict=False):
                for _ in range(TIMES):
                    request = discord.slash(lounge, Person(asker), name, player=regular)
                    await timings.beside_moves(f"/{name}", request)
    return timings


async def _run(folder: Path) -> int:
    targets, models = Targets(), folder / "models.db"
    await archive.play_models(models, open_ones=False)
    whole, tenth = [await _measure(folder / str(share), models, share) for share in (1, 10)]
    print(f"With {MATCHES:,} matches and a session of {GAMES} games, while others play:")
    (with_figures,) = whole.answers.pop(_WHOLE_PAGE)
    for label, waits in whole.answers.items():
        large, small = statistics.median(waits), statistics.median(tenth.answers[label])
        most = 10 if label in _GROWING else 2
        figures = f"  {label}: {ms(large)}, {large / small:.2f} times the {ms(small)} at a tenth"
        targets.report(figures, f"within {most} times", large <= most * small)
        if label == _FIRST_PAGE:
            figures = f"    its board and verdict: {ms(large)}"
            targets.report(figures, ms(_FIRST_PAGE_WITHIN), large <= _FIRST_PAGE_WITHIN)
            print(f"    with the engine's figures: {ms(with_figures)}")
        slowest = max(whole.moves[label])
        figures = f"    the slowest of {len(whole.moves[label])} moves meanwhile: {ms(slowest)}"
        targets.report(figures, ms(LONGEST_WAIT), slowest <= LONGEST_WAIT)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
