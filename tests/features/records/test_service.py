"""The shortcuts that keep lists and replays cheap give what the whole logs give."""

import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from bot.backgammon.engine import PlayerReview, Review
from bot.backgammon.notation import read_id
from bot.backgammon.rules import BACKGAMMON, Accept, Color, Dice, Format, Resign, Roll, Terms, Win
from bot.matches.model.access import Audience
from bot.matches.model.place import Place
from bot.matches.store import matches as stored_matches
from bot.matches.store.match_lists import MatchLists
from tests.matches.room import ALICE, BOB, SERVER, Room, actor_at

MID_GAME = read_id("XGID=-b----E-C---eE---c-e----B-:1:1:1:52:2:1:0:5:10", BACKGAMMON)


@pytest.mark.parametrize(
    ("terms", "position"),
    [
        (Terms(length=5), None),
        (Terms(length=5), MID_GAME),
        (Terms(format=Format.SESSION, length=0, crawford=False), None),
    ],
)
async def test_one_game_is_read_as_the_whole_log_has_it(room, terms, position, monkeypatch):
    table = await room.start(terms=terms, position=position)
    for loser in (0, 1, 1, 1, 1, 0, 0, 1):
        if table.is_open:
            table = await room.take_turn(table)
            while table.to_act != loser:
                table = await room.take_turn(table)
            room.dice.load(44, 22, 13)
            decide, color = room.core.turns.decide, Color(loser)
            table = await room.do(decide, table.seats[color], table, Resign(color, Win.SINGLE))
            if table.match.game.resignation:
                table = await room.do(decide, table.seats[color.opponent], table, Accept())
    games = await room.core.matches.games(table)
    assert len(games) > 2
    for index, game in enumerate(games):
        assert await room.core.matches.game(table, index) == (game, index, len(games))
    assert (await room.core.matches.game(table, 99))[0] == games[-1]
    monkeypatch.setattr(stored_matches, "_ACTIONS_AT_ONCE", 4)
    assert (await room.core.matches.rows.load(table.id)).progress == table.progress


async def test_a_long_session_loads_without_its_early_games(room, monkeypatch):
    table = await room.start(terms=Terms(format=Format.SESSION, length=0, crawford=False))
    monkeypatch.setattr(stored_matches, "_ACTIONS_AT_ONCE", 4)
    rows, decide = room.core.matches.rows, room.core.turns.decide
    for _ in range(8):
        color = table.to_act
        room.dice.load(44, 13)
        table = await room.do(decide, table.seats[color], table, Resign(color, Win.BACKGAMMON))
        assert (await rows.load(table.id)).progress == table.progress
        table = await room.take_turn(table)
        assert (await rows.load(table.id)).progress == table.progress
    await room.core.database.write("UPDATE actions SET kind = 'unread' WHERE version = 9")
    assert (await rows.load(table.id)).progress == table.progress
    await room.core.database.write("DELETE FROM actions WHERE version = 9")
    with pytest.raises(stored_matches.Unreadable):
        await rows.load(table.id)


async def test_a_log_is_the_same_when_read_in_parts(room, monkeypatch):
    table = await room.start()
    for _ in range(6):
        table = await room.take_turn(table)
    whole = await room.core.matches.log(table)
    for size in (1, 2, 3):
        monkeypatch.setattr(stored_matches, "_ACTIONS_AT_ONCE", size)
        assert await room.core.matches.log(table) == whole


async def logged_rolls(room):
    counts = {}
    for (match_id,) in await room.rows("SELECT DISTINCT match_id FROM actions"):
        table = await room.core.matches.table(match_id)
        for action, color, *_ in await room.core.matches.log(table):
            if isinstance(action, Roll) and color is not None:
                own = counts.setdefault((table.place.server_id, table.seats[color].id), Counter())
                own[Dice(action.dice.high, action.dice.low)] += 1
    return counts


async def test_the_tally_of_rolls_covers_an_old_database_and_new_play(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "chat/releases/fc62b03.db", tmp_path / "bot.db")
    room = Room(tmp_path / "bot.db")
    await room.open()
    try:
        table = await room.start()
        for _ in range(20):
            await room.take_turn(table)
        logged = await logged_rolls(room)
        assert {(SERVER, ALICE.id), (SERVER, BOB.id)} < logged.keys()
        assert {who: await room.features.records.rolls(*who) for who in logged} == logged
    finally:
        await room.close()


async def totals_agree_with_the_matches(room):
    records, expected, played = room.features.records, defaultdict(Counter), defaultdict(Counter)
    for match_id, status in await room.rows("SELECT id, status FROM matches WHERE winner NOTNULL"):
        table = await room.core.matches.table(match_id)
        for color in Color:
            who = table.place.server_id, table.seats[color].id
            total = expected[*who, table.terms.variant]
            played[who][table.terms.variant] += status == "finished"
            if status != "finished":
                continue
            for game in table.match.results if table.conditions.rated else ():
                won = game.winner is color
                total["games", won] += 1
                total["gammons", won] += game.win > 1
                total["point_games", won] += not table.terms.is_match
                total["points"] += 0 if table.terms.is_match else game.points * (1 if won else -1)
            review = await room.features.coach.review_of(match_id)
            if review and (own := review.players[color]).decisions:
                total.update(loss=own.loss, decisions=own.decisions, reviews=1)
    for key, total in expected.items():
        stats = await records.stats(*key)
        for name in ("games", "gammons", "point_games"):
            assert getattr(stats, name) == (total[name, True], total[name, False])
        for name in ("points", "loss", "decisions", "reviews"):
            assert getattr(stats, name) == pytest.approx(total[name])
    for who, variants in played.items():
        assert set(await records.variants_played(*who)) == set(+variants)


async def test_running_totals_follow_an_upgrade_reviews_voids_and_erasure(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "chat/releases/fc62b03.db", tmp_path / "bot.db")
    room = Room(tmp_path / "bot.db")
    await room.open()
    core = room.core
    try:
        await totals_agree_with_the_matches(room)
        await core.settings.change_config(SERVER, lambda old: old._replace(auto_review=False))
        for terms in (Terms(length=1), Terms(format=Format.SINGLE, length=0, crawford=False)):
            table = await room.start(terms=terms, rated=True)
            await room.do(core.turns.decide, ALICE, table, Resign(Color.BLACK, Win.BACKGAMMON))
            table = await room.latest(table)
            analysis = await room.features.coach.ask_about_match(table, table.place, BOB.id)
            for loss in (0.7, 0.3):
                players = PlayerReview(loss, 9), PlayerReview()
                await room.features.coach.keep(analysis, Review(players, (), (), ()))
        assert (await room.features.records.stats(SERVER, BOB.id, BACKGAMMON)).games == (2, 0)
        await totals_agree_with_the_matches(room)
        await room.features.privacy.erase(ALICE.id, 10**6)
        assert await room.features.records.variants_played(SERVER, ALICE.id) == []
        for (match_id,) in await room.rows("SELECT id FROM matches WHERE status = 'finished'"):
            await room.void(await core.matches.table(match_id))
            await totals_agree_with_the_matches(room)
    finally:
        await room.close()


async def test_a_page_of_history_costs_the_same_however_long_the_past(room):
    async def steps_for(matches):
        await database.write(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
               INSERT INTO matches (server_id, channel_id, private, event_id, created_at, black_id,
                   white_id, variant, format, length, cube, crawford, jacoby, beavers, rated, hints,
                   seed, fingerprint, status, closed_at)
               SELECT ?, 5, 0, random(), 0, 11 + i % 2, 12 - i % 2, 'backgammon', 'match', 1, 0, 0,
                   0, 0, 0, 0, '', '', 'finished', i FROM n""",
            (matches, SERVER),
        )
        steps = []
        await database._long_reader.set_progress_handler(lambda: steps.append(1), 10)
        assert len((await records.finished(*asker, 0, ALICE.id)).items) == 5
        assert await MatchLists(database).last_played(asker[0].visibility(asker[1]), ALICE.id)
        assert len(await room.core.own_matches.listed(*asker)) == 1
        assert len((await records.in_play(*asker, 0)).items) == 1
        assert len(await database.long_read("SELECT * FROM career_shares WHERE match_id = 2")) == 2
        return len(steps)

    table = await room.start()
    database, records = room.core.database, room.features.records
    asker = (
        actor_at(ALICE, Place(SERVER, table.place.channel_id + 100), 5, table.place.channel_id),
        Audience.ACTOR,
    )
    few, many = await steps_for(20), await steps_for(2000)
    assert many < 2 * few
