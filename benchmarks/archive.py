"""Large databases, made by copying a few matches that the real service has played."""

import random
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measures import sized
from bot.backgammon.engine import Engine
from bot.backgammon.rules import Move, Terms, legal_plays
from bot.matches.core import Core
from bot.matches.model.conditions import DAY, Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.ratings import Rating, after_match
from bot.matches.model.records import BoardMessage
from bot.matches.model.seats import Player
from bot.matches.service.requests import Request
from bot.matches.service.results import rank_by_pr
from bot.matches.service.starting import NewMatch
from bot.matches.store import careers
from bot.runtime.uptime import Time
from tests.loopback.payloads import Channel

MODELS = sized(50, least=3)
"""Of each kind, finished and open."""
_FIRST_PLAYER = 1000
_ANALYSED = 0.2
_YEAR = 365 * DAY

Columns = dict[str, Any]


class Seating(NamedTuple):
    channel: Channel
    black: int
    white: int


def player_ids(count: int) -> range:
    return range(_FIRST_PLAYER, _FIRST_PLAYER + count)


async def play_models(path: Path, *, open_ones: bool = True) -> None:
    """First 1-point matches to the end, and then long ones that stop after up to 150 moves."""
    chance = random.Random(1)
    core = Core(path, Engine(), Time(time.time, time.monotonic))
    await core.open()
    await core.database.write("PRAGMA synchronous = OFF")
    await core.settings.change_config(
        1, lambda old: old._replace(auto_review=False)
    )  # no review is copied
    players = Player(1, "Black"), Player(2, "White")
    for number in range(2 * MODELS if open_ones else MODELS):
        length, moves = (1, 1000) if number < MODELS else (25, chance.randint(0, 150))
        conditions = Conditions(Terms(length=length, cube=False), time=TimeControl(3 * DAY))
        (table,) = await core.starter.start([NewMatch(Place(1, number), players, conditions)], 0)
        for event_id in range(1, moves + 1):
            if not table.is_open:
                break
            game = table.match.game
            # Mostly the rearmost checkers, which makes games of about the usual length.
            play = chance.choice(legal_plays(game.position, game.dice)[:3])
            request = Request(players[game.turn], event_id, table.id)
            table = await core.turns.decide(request, Move(play.steps))
        await core.boards.mark_shown(table.id, BoardMessage(table.revision, table.id))
    await core.close()


def pairings(channels: list[Channel], players: range, matches: int) -> Iterator[Seating]:
    chance = random.Random(2)
    for number in range(matches):
        yield Seating(channels[number % len(channels)], *chance.sample(players, 2))


async def build(path: Path, models: Path, finished: list[Seating], live: list[Seating]) -> None:
    """The finished ones are spread over a year, and a fifth of them are analysed."""
    core = Core(path, Engine(), Time(time.time, time.monotonic))
    await core.open()
    await core.close()
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        database.execute("ATTACH ? AS model", (str(models),))
        rows = [dict(row) for row in database.execute("SELECT * FROM model.matches ORDER BY id")]
        ((trigger,),) = database.execute("SELECT sql FROM sqlite_master WHERE name = 'count_roll'")
        database.execute("DROP TRIGGER main.count_roll")  # roll by roll, it takes most of the time
        start, gap = time.time() - _YEAR, _YEAR / (len(finished) + 1)
        results = [
            _copy(database, rows[n % MODELS], seating, closed_at=start + n * gap)
            for n, seating in enumerate(finished)
        ]
        for number, seating in enumerate(live):
            _copy(database, rows[MODELS + number % MODELS], seating)
        _count_rolls(database, zip(cycle(rows[:MODELS]), finished))
        _count_rolls(database, zip(cycle(rows[MODELS:]), live))
        database.execute(trigger)
        _rate(database, results)
        chance = random.Random(3)
        database.executemany(
            "INSERT INTO performances VALUES (?, ?, ?, ?)",
            [
                (match["id"], color, chance.uniform(0.5, 6), 100)
                for match in results
                if chance.random() < _ANALYSED
                for color in (0, 1)
            ],
        )
        database.executemany(careers.COUNT, [{"match": m["id"], "times": 1} for m in results])
        database.commit()
        one_each = """SELECT max(id) FROM main.seats WHERE id IN (SELECT match_id FROM performances)
                      GROUP BY player_id, server_id"""
        analysed = [row[0] for row in database.execute(one_each)]
    await core.open()
    async with core.database.transaction() as tx:
        for match_id in analysed:
            await rank_by_pr(tx, match_id)
    await core.close()


def _copy(
    database: sqlite3.Connection, model: Columns, seating: Seating, **changes: float
) -> Columns:
    ((match_id,),) = database.execute("SELECT coalesce(max(id), 0) + 1 FROM main.matches")
    channel, black, white = seating
    match = model | changes | {"id": match_id, "event_id": match_id}
    match |= {"server_id": channel.server_id, "channel_id": channel.id}
    match |= {"black_id": black, "white_id": white}
    database.execute(f"INSERT INTO main.matches VALUES (:{', :'.join(match)})", match)
    database.execute(
        "INSERT INTO main.deadlines SELECT kind, ?, ?, due_at FROM model.deadlines "
        "WHERE kind = 'match' AND subject = ?",
        (match_id, channel.server_id, model["id"]),
    )
    for table, columns in (
        ("boards", "revision, message_id"),
        ("actions", "version, event_id, cause, color, kind, detail"),
        ("games", "number, winner, points, win, ending"),
    ):
        database.execute(
            f"INSERT INTO main.{table} (match_id, {columns}) "
            f"SELECT ?, {columns} FROM model.{table} WHERE match_id = ?",
            (match_id, model["id"]),
        )
    database.executemany(
        "INSERT OR IGNORE INTO main.players VALUES (?, ?, ?)",
        [(player, channel.server_id, f"Player {player}") for player in (black, white)],
    )
    return match


def _count_rolls(database: sqlite3.Connection, copies: Iterable[tuple[Columns, Seating]]) -> None:
    rolls: dict[int, list[tuple[int, str, int]]] = defaultdict(list)
    for model_id, color, dice, times in database.execute(
        """SELECT match_id, color, detail, count(*) FROM model.actions
           WHERE kind = 'roll' AND color NOTNULL GROUP BY 1, 2, 3"""
    ):
        rolls[model_id].append((color, dice, times))
    counts: Counter[tuple[int, int, str]] = Counter()
    for model, (channel, *players) in copies:
        for color, dice, times in rolls[model["id"]]:
            counts[players[color], channel.server_id, dice] += times
    database.executemany(
        """INSERT INTO main.roll_counts VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET times = times + excluded.times""",
        [(*key, times) for key, times in counts.items()],
    )


def _rate(database: sqlite3.Connection, results: Iterable[Columns]) -> None:
    ratings: dict[tuple[int, int], Rating] = defaultdict(Rating)
    wins: Counter[tuple[int, int]] = Counter()
    losses: Counter[tuple[int, int]] = Counter()
    last_played = {}
    for match in results:
        seats = [(match[seat], match["server_id"]) for seat in ("black_id", "white_id")]
        old = [ratings[seat] for seat in seats]
        won, lost = seats[match["winner"]], seats[1 - match["winner"]]
        ratings[won], ratings[lost] = after_match(ratings[won], ratings[lost], match["length"])
        wins[won] += 1
        losses[lost] += 1
        for color, seat in enumerate(seats):
            last_played[seat] = match["closed_at"]
            database.execute(
                "INSERT INTO main.rating_changes VALUES (NULL, ?, ?, ?, ?, ?)",
                (match["id"], color, old[color].experience, old[color].value, ratings[seat].value),
            )
    database.executemany(
        "INSERT INTO main.standings VALUES (?, ?, 'backgammon', 'rating', ?, ?, ?, ?, ?)",
        [(*s, *rating, wins[s], losses[s], last_played[s]) for s, rating in ratings.items()],
    )
