"""A player's own uploads, and the report that they count in."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.backgammon.engine import Engine
from bot.backgammon.rules import BACKGAMMON
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import buttons, labels, refusal
from tests.features.coach.test_unpacking import zipped
from tests.features.training.chat.answering import exported, short_match, tap

pytestmark = needs_bgsage


@pytest.fixture(autouse=True)
def named_in_the_files(club):
    """The check on translations tells names from words by the server's members."""
    for name in ("alice", "Dave", "Erin", "Fay"):
        club.join(name)


def match_file(black="Alice", white="Bob", play="13/9"):
    return (
        f" 5 point match\n\n Game 1\n {black} : 0                     {white} : 0\n"
        f"  1) 31: {play:<24}31: 6/2\n  2) 42: 8/4 6/4\n"
    ).encode()


THREE = {
    "1.mat": match_file(),
    "2.mat": match_file("Dave", "alice", "8/4"),
    "3.mat": match_file("Alice", "Erin", "24/20"),
}


async def analyze(club, member, data, **options):
    return await member.slash(club.channel, "analyze", file=("upload", data), **options)


async def claimed(club, member, data=None, **options):
    summary = (await analyze(club, member, data or match_file(), **options)).response
    await member.click(summary, label="I was Alice")
    return summary


async def report(club, member):
    stats = (await member.slash(club.channel, "stats")).response
    shown = (await member.click(stats, label="My weaknesses")).response
    assert shown.ephemeral
    return shown


async def files_kept(club):
    return len(await club.core.database.rows("SELECT id FROM reviews WHERE file NOTNULL"))


async def test_a_zip_is_analysed_whole_and_claimed_with_one_press(club):
    files = {**THREE, "copy.mat": THREE["1.mat"], "1_2": b"hello"}
    result = await analyze(club, club.carol, zipped(files))
    batch, (skipped,) = result.response, result.followups
    assert batch.content.startswith("**Analysis of 3 matches**\n`1` Alice ")
    assert skipped.content.startswith("I left out 1 file.\n- **1\\_2**: ")
    assert "Dave (Black)" in refusal(await club.bob.click(batch, label="2"))
    for _ in range(2):
        assert "3 matches now count" in refusal(await club.carol.click(batch, label="I was Alice"))
    assert "Uploaded: 3." in (await report(club, club.carol)).content
    sides = (await exported(club, club.carol))["uploads_claimed"]
    assert [each["color"] for each in sides] == [0, 1, 0]
    assert "Uploaded: 0." in (await report(club, club.bob)).content


async def test_every_attachment_is_analysed(club):
    first, second, _ = THREE.items()
    both = await club.carol.slash(club.channel, "analyze", file=first, file2=second)
    assert "Analysis of 2 matches" in both.response.content
    await club.carol.send(club.channel, "!analyze", attachments=list(THREE.items()))
    assert "Analysis of 3 matches" in club.last().content
    assert await files_kept(club) == 3


async def test_too_many_turns_together_are_refused_before_anything_is_kept(club, monkeypatch):
    monkeypatch.setattr("bot.features.coach.service.coach.MOST_TURNS_AT_ONCE", 7)
    assert "smaller parts" in (await analyze(club, club.carol, zipped(THREE))).response.content
    assert await files_kept(club) == 0


@pytest.mark.long
async def test_a_batch_shows_its_progress_and_survives_a_restart(club, monkeypatch):
    review, started = Engine.review, []

    async def stuck_on_the_third(engine, games, user, progress, hidden):
        started.append(games)
        if len(started) == 3:
            club.wall.skipped += 6
            progress(1, 10)
            await club.env.external_wait(asyncio.Event().wait(), reason="the restart")
        return await review(engine, games, user, hidden=hidden)

    monkeypatch.setattr(Engine, "review", stuck_on_the_third)
    message = (await analyze(club, club.carol, zipped(THREE))).response
    assert "70%" in message.content
    assert "already" in refusal(await club.carol.click(message, label="Show the analysis"))
    await club.restart()
    assert "Analysis of 3 matches" in message.content and len(started) == 4


@pytest.mark.parametrize("data", [match_file(), zipped(THREE)], ids=["file", "zip"])
async def test_a_private_analysis_is_for_its_owner_alone(club, data):
    summary = await claimed(club, club.carol, data, private=True)
    assert summary.ephemeral and "Analysis of" in summary.content and club.last() is None
    for each in (buttons(summary)[0], buttons(summary)[-1]):
        assert "no such match" in refusal(await club.forge(club.bob, each.custom_id))
    await club.carol.send(club.channel, "!analyze private:true", attachments=[("upload", data)])
    assert "use `/analyze`" in club.last().content


async def test_an_upload_is_listed_and_removed_with_its_drills(club):
    await claimed(club, club.carol)
    assert "1 drill due" in refusal(await club.carol.slash(club.channel, "drill"))
    listed = await report(club, club.carol)
    await club.carol.click(listed, label="My uploads")
    assert "`1` **Alice** vs **Bob**" in listed.content
    for label in ("Remove 1", "Keep it", "Remove 1", "Remove it"):
        assert await files_kept(club) == 1
        await club.carol.click(listed, label=label)
    assert "None yet" in listed.content and await files_kept(club) == 0
    assert "no mistakes to practise" in refusal(await club.carol.slash(club.channel, "drill"))


async def test_removing_leaves_the_file_to_another_who_claims_it(club):
    await club.bob.click(await claimed(club, club.carol), label="I was Bob")
    await club.features.private_record.remove(club.carol.id, 1)
    assert "Uploaded: 0." in (await report(club, club.carol)).content
    assert "Uploaded: 1." in (await report(club, club.bob)).content


async def test_a_claimed_file_counts_once_and_outlasts_newer_uploads(club, monkeypatch):
    monkeypatch.setattr("bot.features.coach.store.reviews.FILES_KEPT", 1)
    monkeypatch.setattr("bot.features.coach.service.private_record.MOST_CLAIMS", 1)
    await claimed(club, club.carol)
    await claimed(club, club.carol, private=True)
    await analyze(club, club.carol, THREE["2.mat"])
    newest = (await analyze(club, club.carol, THREE["3.mat"])).response
    assert "record is full" in refusal(await club.carol.click(newest, label="I was Alice"))
    assert "Uploaded: 1." in (await report(club, club.carol)).content
    assert await files_kept(club) == 2


async def test_one_match_in_two_files_counts_once_even_with_its_colours_swapped(club):
    swapped = (
        b" 5 point match\n\n Game 1\n Erin : 0                     Alice : 0\n"
        b"  1)                             13: 13/10 10/9\n"
        b"  2) 31: 6/5 5/2                 24: 6/4 8/4\n"
    )

    async def sides():
        return [each["color"] for each in (await exported(club, club.carol))["uploads_claimed"]]

    await claimed(club, club.carol)
    await club.core.database.write("UPDATE reviews SET moves = NULL")  # as after an upgrade
    again = await claimed(club, club.carol, swapped)
    assert await sides() == [0] and "Uploaded: 1." in (await report(club, club.carol)).content
    await club.carol.click(again, label="I was Erin")
    assert await sides() == [1]
    both = (await analyze(club, club.bob, zipped({"a": match_file(), "b": swapped}))).response
    assert "1 match now counts" in refusal(await club.bob.click(both, label="I was Alice"))


async def test_the_file_of_a_match_played_here_adds_nothing_to_the_record(club, rolls):
    await claimed(club, club.alice)
    await short_match(club, rolls)
    assert "played here: 1. Uploaded: 0." in (await report(club, club.alice)).content
    summary = (await analyze(club, club.bob, match_file())).response
    assert "counts in your record" in refusal(await club.bob.click(summary, label="I was Bob"))
    assert not (await exported(club, club.bob))["uploads_claimed"]


async def test_the_report_leads_to_a_drill_that_keeps_to_its_theme(club, rolls, monkeypatch):
    for name in ("FEWEST_IN_ALL", "FEWEST_OF_A_KIND", "_FEWEST_MISTAKES"):
        monkeypatch.setattr(f"bot.features.coach.model.weaknesses.{name}", 1)
    monkeypatch.setattr("bot.backgammon.engine.performance.FEWEST_DECISIONS", 1)
    await short_match(club, rolls)
    others = (await club.carol.slash(club.channel, "stats", player=club.bob)).response
    assert "My weaknesses" not in labels(others)
    shown = await report(club, club.bob)
    assert "Matches played here: 1." in shown.content and "Wrong doubles: 1 of" in shown.content
    checker_theme = labels(shown)[1]
    await club.bob.click(shown, label="Drill: When to double")
    assert "White may double" in shown.content and "1 drill due" in shown.content
    await club.bob.click(shown, label="No double")
    await club.bob.click(shown, label="Next ▶")
    assert "All done" in shown.content

    none = refusal(await club.bob.slash(club.channel, "drill", theme="taking"))
    assert "no mistakes to practise under **Take or drop**" in none
    shown = await report(club, club.bob)
    await club.bob.click(shown, label=checker_theme)
    assert "✅" in (await tap(club.bob, shown, "8/5", "6/5")).content


async def test_erasing_takes_uploads_and_claims(club):
    await claimed(club, club.carol, zipped(THREE), private=True)
    await club.carol.click(
        await claimed(club, club.bob, match_file("Alice", "Fay", "8/5 6/5")), label="I was Fay"
    )
    await club.carol.slash(club.channel, "drill", theme="racing")
    assert len((await exported(club, club.carol))["uploads_claimed"]) == 4
    await club.features.privacy.erase(club.carol.id, 1)
    stored = await exported(club, club.carol)
    assert [topic for topic, rows in stored.items() if rows] == ["user_id"]
    assert await files_kept(club) == 1 and not await club.core.database.rows(
        "SELECT * FROM batches"
    )
    assert "Uploaded: 1." in (await report(club, club.bob)).content


def test_the_upgrade_turns_each_drilled_upload_into_one_claim():
    scripts = sorted((Path(__file__).parents[3] / "migrations").glob("*.sql"))
    (upgrade,) = (each for each in scripts if "private_records" in each.name)
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            """CREATE TABLE reviews (id, server_id, digest);
               CREATE TABLE drill_sources (player_id, review_id, color);
               CREATE TABLE drills (player_id, review_id, variant);
               CREATE TABLE preferences (player_id);
               INSERT INTO reviews VALUES (1, 9, NULL), (2, 9, 'a'), (3, 9, 'a'), (4, 9, 'b');
               INSERT INTO drill_sources VALUES (7, 1, 0), (7, 2, 0), (7, 3, 1), (7, 4, 0);
               INSERT INTO drills VALUES (7, 4, 'nackgammon');"""
            + upgrade.read_text()
        )
        claims = database.execute("SELECT review_id, color, variant FROM claims").fetchall()
    assert claims == [(3, 1, "backgammon"), (4, 0, "nackgammon")]


async def test_an_old_analysis_is_sorted_when_its_file_is_uploaded_again(club):
    async def unsorted():
        record = club.features.private_record
        return (await record.report(club.guild.id, club.carol.id, BACKGAMMON)).unsorted

    await claimed(club, club.carol)
    await club.core.database.write(
        "UPDATE reviews SET result = json_remove(result, ?, ?)",
        ("$.players[0].kinds", "$.players[1].kinds"),
    )
    assert await unsorted() == 1
    await analyze(club, club.carol, match_file(), private=True)
    assert await unsorted() == 0
