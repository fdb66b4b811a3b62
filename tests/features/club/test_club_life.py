"""/live, /seek, results told elsewhere, and results from a real board."""

import json
from functools import partial

import discord
import pytest

from bot.chat.framework.audience import readers_also_see
from bot.features.club.service.matchmaking import BETWEEN_PINGS
from bot.features.club.service.reports import MOST_UNCONFIRMED
from bot.matches.model.status import Status
from bot.runtime.i18n import Message
from bot.runtime.storage.database import StorageTrouble
from tests.chat.club import DAY, labels, refusal
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

ALLOW = discord.PermissionOverwrite(view_channel=True)
DENY = discord.PermissionOverwrite(view_channel=False)


@pytest.fixture
def mod(club):
    return club.join("Mod", moderator=True)


@pytest.fixture
def secret(club):
    insiders = dict.fromkeys((club.alice, club.bob, club.guild.me), ALLOW)
    overwrites = {club.guild.default_role: DENY, **insiders}
    return club.guild.create_text_channel("secret", overwrites=overwrites)


@pytest.fixture
async def results(club, mod):
    channel = club.guild.create_text_channel("results")
    await mod.slash(club.channel, "config", results=channel)
    return channel


async def thread_in(club, channel, kind=discord.ChannelType.public_thread):
    thread = await club.bot.get_channel(channel.id).create_thread(name="1", type=kind)
    if kind is discord.ChannelType.private_thread:
        for member in (club.alice, club.bob):
            await thread.add_user(discord.Object(member.id))
    await club.env.settle()
    return next(each for each in channel.threads if each.id == thread.id)


async def exported(club, member):
    answer = (await member.slash(club.channel, "privacy", action="export")).response
    return json.loads(await answer.attachments[0].read())


async def erase(club, member):
    await club.erase(member)
    stored = await club.core.database.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    for (name,) in stored:
        for row in await club.core.database.rows(f"SELECT * FROM {name}"):
            assert not {member.id, member.name} & set(row), name


async def test_live_lists_what_the_asker_may_see(club, secret):
    assert "None." in refusal(await club.carol.slash(club.channel, "live"))
    await club.finish()
    await club.start(length=5)
    board = club.last()
    await club.start(channel=secret)
    await club.start(
        channel=await thread_in(club, club.channel, discord.ChannelType.private_thread)
    )

    lines = refusal(await club.carol.slash(club.channel, "live")).splitlines()
    assert lines[1:] == [
        f"**Alice** 0–0 **Bob** {board.jump_url}",
        "-# Backgammon match to 5 points",
    ]
    assert refusal(await club.alice.slash(club.channel, "live")).count("**Bob**") == 3
    await club.alice.send(club.channel, "!live")
    assert club.last().content.count("**Bob**") == 1
    rest = await club.alice.click(club.last(), label="Show me")
    assert refusal(rest).count("**Bob**") == 3


@pytest.mark.parametrize("withheld", ["view_channel", "read_message_history"])
async def test_a_typed_answer_keeps_what_one_reader_may_not_see(club, withheld):
    overwrites = {club.carol: discord.PermissionOverwrite(**{withheld: False})}
    den = club.guild.create_text_channel("den", overwrites=overwrites)
    await club.finish(channel=den)
    await club.start(channel=den)
    for words in ("live", "history", "matches", "export 1", "replay 1", "verify 1"):
        await club.alice.send(club.channel, f"!{words}")
        answer = club.last()
        assert ("Bob" in answer.content, answer.attachments) == (False, [])
        assert labels(answer) == ["Show me"]


async def test_live_has_pages(club):
    for number in range(6):
        await club.start(channel=club.guild.create_text_channel(f"table-{number}"))
    page = (await club.carol.slash(club.channel, "live")).response
    assert page.content.count("**Bob**") == 5
    await club.carol.click(page, label="Next ▶")
    assert (page.content.count("**Bob**"), "page 2" in page.content) == (1, True)


async def test_a_seek_waits_for_the_same_terms(club):
    lobby = club.guild.create_text_channel("lobby")
    await club.alice.slash(club.channel, "seek", length=5)
    assert "already waiting for a match" in refusal(await club.alice.slash(lobby, "seek", length=5))
    await club.carol.slash(lobby, "seek", length=7)
    assert "**Carol** challenges anyone" in club.last(lobby).content

    await club.bob.send(lobby, "!seek 5 points")
    assert club.last(lobby).content == f"Your match begins in <#{club.channel.id}>."
    table = await club.table()
    assert (table.names, table.terms.length, table.is_open) == (("Alice", "Bob"), 5, True)
    assert club.last().attachments


async def test_two_seeks_at_once_find_each_other(tmp_path):
    async with Loopback() as server:
        channels = server.add_channel(), server.add_channel()
        async with Process(server.port, tmp_path):
            asked = [await server.slash(c, Person(n), "seek") for n, c in enumerate(channels, 11)]
            answers = [await each for each in asked]
    assert sorted("Your match begins" in answer.text for answer in answers) == [False, True]


async def test_a_seek_never_joins_a_place_that_is_closed_to_the_seeker(club, secret):
    muted = discord.PermissionOverwrite(send_messages=False)
    stage = club.guild.create_text_channel("stage", overwrites={club.carol: muted})
    await club.alice.slash(secret, "seek")
    await club.bob.slash(stage, "seek", length=5)
    await club.carol.slash(club.channel, "seek")
    await club.carol.slash(club.channel, "seek", length=5)
    statuses = await club.core.database.rows("SELECT status FROM matches")
    assert [status for (status,) in statuses] == ["offered"] * 4


async def test_a_seek_pings_the_role_now_and_then(club, mod):
    def pings():
        messages = club.env.backend.messages[club.channel.id].values()
        return [m for m in messages if "is looking for an opponent" in m.content]

    role = club.guild.create_role("players", mentionable=True)
    await mod.slash(club.channel, "config", seek_role=role)
    await club.alice.slash(club.channel, "seek", length=5)
    await club.bob.slash(club.channel, "seek", length=7)
    (ping,) = pings()
    assert (ping.ping_role_ids, ping.is_ephemeral) == ([role.id], False)
    await club.wait(BETWEEN_PINGS + 1)
    await club.bob.slash(club.channel, "seek", length=9)
    assert len(pings()) == 2


async def test_a_seek_in_a_private_thread_pings_and_meets_nobody_outside(club, mod):
    role = club.guild.create_role("players", mentionable=True)
    await mod.slash(club.channel, "config", seek_role=role)
    thread = await thread_in(club, club.channel, discord.ChannelType.private_thread)
    await club.alice.slash(thread, "seek")
    assert not any(f"<@&{role.id}>" in message.content for message in thread.history())
    answer = (await club.carol.slash(club.channel, "seek")).response
    assert "**Carol** challenges anyone" in answer.content
    await club.bob.slash(thread, "seek")
    assert (await club.table(thread)).names == ("Alice", "Bob")


async def test_a_seek_is_exported_and_erased(club):
    await club.alice.slash(club.channel, "seek", length=9)
    (seek,) = (await exported(club, club.alice))["matches"]
    assert (seek["status"], seek["length"]) == ("offered", 9)
    await erase(club, club.alice)
    answer = (await club.bob.slash(club.channel, "seek", length=9)).response
    assert "**Bob** challenges anyone" in answer.content


async def test_a_thread_tells_its_parent_and_the_results_channel(club, results, mod):
    thread = await thread_in(club, club.channel)
    await club.finish(channel=thread)
    for channel in (club.channel, results):
        assert club.last(channel).content.splitlines() == [
            "Match #1: **Alice** against **Bob**",
            "**Alice** wins the match, 3–0.",
            "**Alice**: 1500 → 1517 (+17)",
            "**Bob**: 1500 → 1483 (−17)",
            f"-# Backgammon match to 3 points · <#{thread.id}>",
        ]
        assert not club.pinged(club.last(channel))
    await mod.click((await mod.slash(results, "void", match=1)).response, label="Void it")
    assert "**voided**" in club.last(results).content


async def test_no_result_is_told_twice_in_one_channel(club, results):
    await club.finish(channel=results)
    await club.finish(channel=await thread_in(club, results))
    told = [m.content for m in club.env.backend.messages[results.id].values()]
    assert sum("wins the match" in text for text in told) == 2


async def test_nothing_leaks_from_a_private_place(club, results, secret, mod):
    await club.finish(channel=secret)
    await club.finish(channel=await thread_in(club, secret))
    assert "wins the match" in club.last(secret).content
    await club.finish(
        channel=await thread_in(club, club.channel, discord.ChannelType.private_thread)
    )
    question = await club.alice.slash(secret, "result", opponent=club.bob, score="5-0")
    await club.bob.click(question.response, label="Confirm")
    await mod.click((await mod.slash(results, "void", match=1)).response, label="Void it")
    assert (await club.core.matches.table(1)).status is Status.VOID
    for channel in (results, club.channel):
        assert not any("Alice" in m.content for m in channel.history() if not m.flags.ephemeral)
    assert "None yet" in refusal(await club.carol.slash(results, "history", player=club.alice))


@pytest.mark.parametrize(
    ("target", "source", "told"),
    [
        ("", "", True),
        ("-everyone +members", "", True),
        ("+everyone", "", True),
        ("-everyone +members", "-everyone +members +staff", True),
        ("-everyone +members", "-everyone +members -bot", False),
        ("-everyone +staff -bot", "-everyone +members -bot", False),
        ("-everyone +members +staff", "-everyone +members", False),
        ("-everyone +members +carol", "-everyone +members", False),
        ("-everyone +members", "-everyone +members -staff", False),
        ("", "-carol", False),
        ("", "-everyone +members", False),
    ],
)
async def test_a_result_goes_only_where_every_reader_could_have_seen_it(club, target, source, told):
    holders = {name: club.guild.create_role(name) for name in ("members", "staff")}
    holders |= {"everyone": club.guild.default_role, "carol": club.carol, "bot": club.guild.me}
    channels = [
        club.guild.create_text_channel(
            "c", overwrites={holders[w[1:]]: ALLOW if w[0] == "+" else DENY for w in words.split()}
        )
        for words in (f"+bot {target}", f"+bot {source}")
    ]
    await club.env.settle()
    assert readers_also_see(*(club.bot.get_channel(each.id) for each in channels)) is told


async def test_a_result_outlasts_trouble_and_a_restart(club, results):
    club.env.inject_error("POST", f"/channels/{results.id}/messages", status=503, times=2)
    await club.finish()
    assert club.last(results) is None
    await club.restart()
    await club.wait(600)
    assert club.count(results) == 1


async def test_a_result_that_is_refused_is_posted_later(club, results):
    club.env.inject_error("POST", f"/channels/{results.id}/messages", status=403, code=50013)
    await club.finish()
    await club.wait(600)
    assert len(results.history()) == 1
    assert not await club.core.database.rows("SELECT * FROM outbox")


async def report(club, score="7-3", by=None, against=None):
    by, against = by or club.alice, against or club.bob
    return await by.slash(club.channel, "result", opponent=against, score=score)


async def ratings(club):
    rows = await club.core.database.rows("SELECT round(value) FROM standings ORDER BY player_id")
    return [value for (value,) in rows]


async def test_a_result_from_a_real_board_is_rated_once_confirmed(club, results, mod):
    card = (await report(club, "6:7")).response
    assert "**Alice** reports that **Bob** won 7–6" in card.content
    assert club.pinged(club.last()) == [club.bob.id]
    for member in (club.alice, club.carol):
        assert "Only the opponent" in refusal(await member.click(card, label="Confirm"))
    assert await ratings(club) == []

    before = club.count()
    await club.restart()
    await club.bob.click(card, label="Confirm")
    assert (club.count(), labels(card)) == (before, [])
    assert await ratings(club) == [1474, 1526]
    history = refusal(await club.alice.slash(club.channel, "history"))
    assert "Lost 6–7 against **Bob**" in history
    for text in (card.content, history, club.last(results).content):
        assert "on a real board" in text
    stats = (await club.bob.slash(club.channel, "stats")).response.content
    assert ("Rated matches: 1 win" in stats, "Games" in stats) == (True, False)

    await club.restart()
    for command in ("replay", "export", "verify", "analyze"):
        assert "only its result" in refusal(await club.bob.slash(club.channel, command, match=1))
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    assert await ratings(club) == []
    assert "voided" in club.last(results).content and "voided" in club.last().content


async def test_a_result_that_both_players_report_counts_once(club):
    table = await club.start()
    await club.alice.send(club.channel, f"!result 7 3 {club.bob.mention}")
    await club.bob.send(club.channel, f"!result {club.alice.mention} score: 3 - 7 Backgammon")
    assert "**Alice** beat **Bob** 7–3" in club.last().content
    assert not any("Is that right?" in m.content for m in club.channel.history())
    assert not await club.core.database.rows("SELECT * FROM reports")
    assert await ratings(club) == [1526, 1474]
    await club.take_turn()
    assert (await club.table()).id == table.id


async def test_a_result_is_posted_even_if_the_answer_to_confirm_is_lost(club):
    card = (await report(club)).response
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.bob.click(card, label="Confirm")
    assert "**Alice** beat **Bob** 7–3" in club.last().content


async def test_two_matches_with_the_same_score_are_two_results(club):
    cards = [(await report(club)).response for _match in range(2)]
    for card in cards:
        await club.bob.click(card, label="Confirm")
    assert "2 wins" in (await club.alice.slash(club.channel, "stats")).response.content
    assert "Confirm only if this is another match" in (await report(club)).response.content


async def test_a_moderator_records_other_peoples_matches_and_their_own_loss(club, mod):
    record = partial(mod.slash, club.channel, "result", score="3-7")
    assert "Manage Server" in refusal(
        await club.carol.slash(
            club.channel, "result", player=club.alice, opponent=club.bob, score="7-3"
        )
    )
    assert "must confirm" in refusal(await record(player=club.alice, opponent=mod))
    waiting = (await report(club, "3-7")).response
    assert (
        "**Bob** beat **Alice** 7–3"
        in (await record(player=club.alice, opponent=club.bob)).response.content
    )
    assert "no longer waiting" in refusal(await club.bob.click(waiting, label="Confirm"))
    assert "**Carol** beat" in (await record(player=mod, opponent=club.carol)).response.content


async def test_a_waiting_seek_is_listed(club):
    await club.alice.slash(club.channel, "seek", length=3)
    assert "**Alice** is looking" in refusal(await club.bob.slash(club.channel, "live"))


async def test_status_says_why_results_stay_out_of_the_results_channel(club, results, mod):
    assert "✅ Announce this channel's results" in refusal(await mod.slash(club.channel, "status"))
    shut_out = {club.guild.create_role("Visitors"): discord.PermissionOverwrite(view_channel=False)}
    members_only = club.guild.create_text_channel("members", overwrites=shut_out)
    await club.env.settle()
    assert "same View Channel" in refusal(await mod.slash(members_only, "status"))


async def test_a_result_can_be_cancelled_and_lapses(club):
    cancelled, lapsed = [(await report(club, score)).response for score in ("1-0", "2-0")]
    assert "Only the two players" in refusal(await club.carol.click(cancelled, label="Cancel"))
    await club.bob.click(cancelled, label="Cancel")
    assert "does not count" in cancelled.content
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "no longer" in refusal(await club.forge(club.bob, "confirm result:0:0:2", elsewhere))
    await club.wait(7 * DAY + 1)
    assert "no longer waiting" in refusal(await club.bob.click(lapsed, label="Confirm"))
    assert await ratings(club) == []


async def test_a_result_that_makes_no_sense_is_refused(club):
    for score, reason in [("7", "like `7-3`"), ("5-5", "cannot be equal"), ("70-3", "1 and 25")]:
        assert reason in refusal(await report(club, score))
    assert "two different players" in refusal(await report(club, against=club.alice))
    for nobody in (club.computer, club.env.create_user("Outsider")):
        assert "Name your opponent" in refusal(await report(club, against=nobody))
    for points in range(MOST_UNCONFIRMED):
        await report(club, f"11-{points}")
    assert "Too many" in refusal(await report(club))


async def test_reported_results_and_the_tally_of_rolls_are_exported_and_erased(club):
    await club.start(length=1)
    for _ in range(3):
        await club.take_turn()
    await club.bob.click((await report(club, "5-2")).response, label="Confirm")
    card = (await report(club)).response
    await report(club, "1-0", by=club.carol, against=club.alice)
    export = await exported(club, club.alice)
    assert [each["reported_by_you"] for each in export["unconfirmed_results"]] == [1, 0]
    assert (export["matches"][1]["score"], export["matches"][1]["opponent_score"]) == (5, 2)
    assert export["roll_counts"]
    await erase(club, club.alice)
    history = refusal(await club.bob.slash(club.channel, "history"))
    assert "Lost 2–5 against **Anonymous**" in history
    assert "no longer waiting" in refusal(await club.bob.click(card, label="Confirm"))
    assert not await club.features.records.rolls(club.guild.id, club.alice.id)


async def test_a_seek_that_cannot_be_stored_says_so_and_posts_no_second_seek(club, monkeypatch):
    async def full_disk(request):
        raise StorageTrouble(Message("My database is full."))

    await club.alice.slash(club.channel, "seek")
    monkeypatch.setattr(club.core.challenges, "accept", full_disk)
    other = club.guild.create_text_channel("other")
    assert "database is full" in refusal(await club.bob.slash(other, "seek"))
    assert await club.core.matches.open_in(other.id) is None
