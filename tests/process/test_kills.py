"""SIGKILL loses nothing. `python -m benchmarks.crashes` does the same 300 times."""

import random
import sqlite3
from contextlib import closing

import pytest

from bot.backgammon.rules import Phase
from bot.runtime.storage.backup import copy_database
from tests.loopback.audit import Audit
from tests.loopback.crashes import Crashes
from tests.loopback.pair import COMPUTER
from tests.loopback.process import DATABASE
from tests.loopback.server import until


@pytest.mark.long
async def test_kills_at_random_moments_lose_nothing(discord, tmp_path):
    crashes = Crashes(discord, tmp_path, random.Random(5))
    for _ in range(3):
        await crashes.kill_in_play()
    await crashes.start_once_more()
    assert crashes.problems == []
    assert any(" plays " in shown.text for shown in crashes.shown)
    crashes.voters.counted.add((1, 0, 0))
    assert "is lost" in next(crashes.voters.problems())
    crashes.onlooker.look_away()


async def test_an_unshown_move_and_the_computers_turn_arrive_after_the_next_start(
    discord, launch, seat, onlooker
):
    friends, alone = seat(), seat(opponent=COMPUTER, level="beginner", cube=True)
    bot = await launch().ready()
    await friends.begin()
    await alone.begin()
    while alone.match.game.phase is not Phase.TO_MOVE:
        await alone.step()
        alone.look()
    before = friends.board, alone.board
    replies = discord.faults.calls["reply"]
    with discord.faults.holding("reply"):
        await friends.act()
        await alone.act()
        await until(lambda: discord.faults.calls["reply"] == replies + 2)
        bot.kill()
        assert not friends.has_its_board() and not alone.has_its_board()
        committed = friends.version
        onlooker.look_away()
        await launch().ready()

    await until(lambda: friends.has_its_board() and alone.has_its_board())
    assert friends.version == committed > before[0].board[1]
    assert friends.board.has_file
    assert "**Computer**" in alone.board.text and alone.board.id != before[1].id
    await friends.step()


async def test_a_board_posted_again_after_a_kill_never_lands_under_the_computers_reply(
    discord, launch, seat, onlooker
):
    alone = seat(opponent=COMPUTER, level="beginner", cube=True)
    bot = await launch().ready()
    await alone.begin()
    # Once the computer has opened, every roll leaves a choice.
    while alone.match.game.phase is not Phase.TO_ROLL:
        await alone.step(resigning=1)
        await alone.begin()
    replies = discord.faults.calls["reply"]
    with discord.faults.holding("reply"):
        await alone.act()
        await until(lambda: discord.faults.calls["reply"] > replies)
        bot.kill()
        await bot.exit_status()
    onlooker.look_away()

    sends = discord.faults.calls["send"]
    with discord.faults.holding("delete"):
        with discord.faults.holding("send"):
            await launch().ready()
            await until(lambda: discord.faults.calls["send"] > sends)
            move = await alone.act()
            before = alone.version
            await until(lambda: alone.look() or alone.version > before + 1)
            # The board lands only once "thinking…" has taken its place in the channel.
            await until(lambda: move.acknowledged)
        reply = await move
        assert alone.board.id == reply.id


async def test_the_audit_notices_each_kind_of_loss(discord, launch, seat, tmp_path):
    ended, going = seat(), seat()
    bot = await launch().ready()
    await ended.begin()
    await ended.step(resigning=1)
    await going.begin()
    await going.step()
    bot.terminate()
    await bot.exit_status()
    shown = [message for history in discord.channels.history.values() for message in history]

    for harm, finding in {
        "DELETE FROM actions WHERE kind = 'move' OR match_id = 2 AND version > 1": "is lost",
        "UPDATE matches SET seed = zeroblob(32)": "shown otherwise",
        "UPDATE actions SET event_id = event_id + 1": "gone or changed",
        "UPDATE standings SET value = 2 * value - 1500": "The rating of",
        "DELETE FROM rating_changes WHERE color": "changed 1 ratings",
    }.items():
        audit, copy = Audit(), tmp_path / "harmed.db"
        assert await audit.problems(tmp_path / DATABASE, shown) == []
        copy_database(tmp_path / DATABASE, copy)
        with closing(sqlite3.connect(copy, isolation_level=None)) as harmed:
            harmed.execute(harm)
        assert finding in "\n".join(await audit.problems(copy, shown))
