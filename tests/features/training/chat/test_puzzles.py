"""The daily puzzle, with the real engine at its lowest depth."""

import asyncio
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.backgammon.engine import Engine
from bot.backgammon.notation import read_id
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import DAY, HOUR, buttons, labels, refusal
from tests.features.training.chat.answering import OPENING_31, START, exported, tap

pytestmark = needs_bgsage

RIGHT, WRONG = ("8/5", "6/5"), ("13/9",)


@pytest.fixture
def easy(monkeypatch):
    """Every day's puzzle is the opening 3-1."""
    monkeypatch.setattr(
        "bot.features.training.service.choosing.starter_set", lambda: [read_id(OPENING_31)]
    )


async def card(club):
    posted = (await club.carol.slash(club.channel, "puzzle")).response
    assert not posted.ephemeral
    return posted


async def ask(member, posted):
    question = (await member.click(posted, label="Answer")).response
    assert question.ephemeral
    return question


async def answer(member, posted, taps):
    return await tap(member, await ask(member, posted), *taps)


async def todays(club):
    return (await club.features.training.puzzles.of_today(club.guild.id, None, None)).poll


async def test_answers_are_private_the_first_counts_and_the_next_day_shows_the_votes(club, easy):
    posted = await card(club)
    text = posted.content
    assert "Black to play 3-1" in text and "computer's own play" in text and "XGID" not in text
    spare, late = await ask(club.bob, posted), await ask(club.carol, posted)

    alices = await answer(club.alice, posted, RIGHT)
    assert "✅" in alices.content and "streak is 1 day" in alices.content
    assert "vote**" not in alices.content
    assert "streak is 0 days" in (await answer(club.bob, posted, WRONG)).content
    await club.bob.click(spare, label="8/5")
    assert "first answer" in spare.content and "A blunder: `13/9`" in spare.content
    await answer(club.join("Dan"), posted, RIGHT[::-1])
    assert posted.content == text == (await card(club)).content

    await club.carol.click(late, label="13/9")
    await club.restart(down_for=DAY)
    await club.carol.click(late, label="Confirm")
    assert "has closed" in late.content and "A blunder: `13/9`" in late.content
    votes = "**The club's 3 votes**\n▰▰▰▰▰▱▱▱ 2 · `8/5 6/5` ✅\n▰▰▰▱▱▱▱▱ 1 · `13/9`"
    assert votes in late.content
    assert f"answer was `8/5 6/5`.\n{votes}" in (await card(club)).content


async def test_a_streak_grows_daily_and_ends_with_a_day_missed(club, easy):
    async def table(reader=club.carol):
        return refusal(await reader.click(await card(club), label="Streaks"))

    assert "no streaks" in await table()
    await answer(club.bob, await card(club), RIGHT)
    await answer(club.alice, await card(club), RIGHT)
    await club.wait(DAY)
    await answer(club.alice, await card(club), RIGHT)
    shown = await table(club.alice)
    assert "1\\. **Alice** 🔥 2 · longest 2, solved 2 of 2\n2\\. **Bob** 🔥 1" in shown
    await club.wait(DAY)
    assert "**Bob** 🔥 0 · longest 1" in await table()

    data = await exported(club, club.alice)
    today = datetime.fromtimestamp(club.core.time.wall() - DAY, ZoneInfo("UTC")).date()
    assert [vote["answer"] for vote in data["votes"]] == ["8/5 6/5"] * 2
    assert data["votes"][1]["puzzle_of"] == data["streaks"][0]["last_day"] == str(today)
    await club.features.privacy.erase(club.alice.id, 1)
    data = await exported(club, club.alice)
    assert data["votes"] == data["streaks"] == [] and "Alice" not in await table()


async def test_the_streaks_do_not_tell_how_others_answered_the_open_puzzle(club, easy):
    async def table():
        return refusal(await club.carol.click(await card(club), label="Streaks"))

    await answer(club.bob, await card(club), RIGHT)
    await club.wait(DAY)
    before = await table()
    await answer(club.bob, await card(club), WRONG)
    await answer(club.alice, await card(club), RIGHT)
    assert "**Bob** 🔥 1" in before and await table() == before
    await club.wait(DAY)
    assert "**Bob** 🔥 0" in await table() and "**Alice** 🔥 1" in await table()


async def test_the_engine_keeps_the_answer_from_those_who_have_not_given_theirs(club, easy):
    posted = await card(club)
    for xgid in (OPENING_31, f"{START}:1:1:-1:31:2:0:0:7:10"):
        assert "today's puzzle" in refusal(await club.bob.slash(club.channel, "hint", id=xgid))

    await answer(club.alice, posted, WRONG)
    assert "1. 8/5 6/5" in refusal(await club.alice.slash(club.channel, "hint", id=OPENING_31))
    await club.alice.send(club.channel, f"!hint {OPENING_31}")
    assert "8/5 6/5" not in club.last().content
    await club.wait(DAY)
    assert "1. 8/5 6/5" in refusal(await club.bob.slash(club.channel, "hint", id=OPENING_31))


async def test_it_is_posted_at_once_and_then_each_morning(club):
    mod, channel = club.join("Mod", moderator=True), club.guild.create_text_channel("daily")
    await mod.slash(club.channel, "config", puzzle=channel, time_zone="Asia/Tokyo")
    await club.wait(1)
    first = await todays(club)
    assert "Puzzle of the day" in club.last(channel).content and club.last(channel).attachments
    await mod.slash(club.channel, "config", length=5)
    await club.restart()
    await club.wait(1)
    assert club.count(channel) == 1

    now = datetime.fromtimestamp(club.core.time.wall(), ZoneInfo("Asia/Tokyo"))
    morning = now.replace(hour=8, minute=0, second=0).timestamp() + DAY
    await club.wait(morning - now.timestamp() - 60)
    assert club.count(channel) == 1
    await club.wait(120)
    assert club.count(channel) == 2 and (await todays(club)).match != first.match

    await club.restart(down_for=3 * DAY + HOUR)
    assert club.count(channel) == 3
    await mod.slash(club.channel, "config", clear="puzzle")
    await club.wait(2 * DAY)
    assert club.count(channel) == 3
    assert "XGID" in refusal(await club.bob.click(club.last(channel), label="Last puzzle"))


async def test_a_change_of_time_zone_reopens_no_puzzle(club, easy):
    mod = club.join("Mod", moderator=True)
    await mod.slash(club.channel, "config", time_zone="Pacific/Pago_Pago")
    old = await card(club)
    await mod.slash(club.channel, "config", time_zone="Pacific/Kiritimati")
    new = await card(club)
    await mod.slash(club.channel, "config", time_zone="Pacific/Pago_Pago")
    assert buttons(await card(club))[0].custom_id == buttons(new)[0].custom_id
    assert (await todays(club)).id != int(buttons(old)[0].custom_id.split(":")[-1])


async def test_a_channel_that_is_gone_costs_only_its_post(club, easy, caplog):
    mod, channel = club.join("Mod", moderator=True), club.guild.create_text_channel("daily")
    await mod.slash(club.channel, "config", puzzle=channel)
    await club.wait(1)
    await club.bot.get_channel(channel.id).delete()
    await club.wait(2 * DAY)
    await club.wait(HOUR)
    assert caplog.text.count("Could not post puzzle") == 1
    assert "Answer" in labels(await card(club))


async def blunder_late(club, rolls, channel, length=1, **terms):
    """Alice misses a hit with 6-1, and then Bob blunders where two plays are close."""
    rolls(31, 31, 42, 42, 65, 65, 61, 61)
    await club.start(channel=channel, length=length, **terms)
    plays = ["8/5 6/5"] * 2 + ["8/4 6/4"] * 2 + ["24/13"] * 2 + ["13/7 8/7", "13/6"]
    for play in plays:
        player = club.on_turn(table := await club.table(channel))
        if table.match.may_double:
            await player.slash(channel, "roll")
        await player.slash(channel, "move", notation=play)
    assert (await club.table(channel)).match.game.moves == len(plays)
    await club.alice.slash(channel, "resign", what="match")
    await club.alice.slash(channel, "analyze")


@pytest.mark.parametrize(
    ("role", "right", "hidden"),
    [
        (None, "read_message_history", False),
        (None, "read_message_history", True),
        ("Guests", "read_message_history", True),
        ("Guests", "view_channel", True),
    ],
)
@pytest.mark.long
async def test_a_members_mistake_is_set_only_if_everyone_could_see_it(
    club, rolls, role, right, hidden
):
    holder = club.guild.create_role(role) if role else club.guild.default_role
    rule = {holder: discord.PermissionOverwrite(**{right: not hidden})}
    await blunder_late(club, rolls, club.guild.create_text_channel("table", overwrites=rule))
    members = []
    for _ in range(2):
        posted = await card(club)
        shown = posted.content + posted.attachments[0].description
        assert "Alice" not in shown and "Bob" not in shown
        if "A member of this server" in shown:
            assert "Black to play 6-1" in shown
            members.append((await todays(club)).best)
        await club.wait(DAY)
    assert members == ([] if hidden else ["24/17*"])


async def test_a_puzzle_is_chosen_under_the_rules_that_grade_it(club, rolls, monkeypatch):
    await blunder_late(club, rolls, club.channel, length=3, crawford=False)
    judged, hint = [], Engine.hint
    monkeypatch.setattr(Engine, "hint", lambda *args: judged.append(args[1]) or hint(*args))
    assert "A member of this server" in (await card(club)).content
    stored = (await todays(club)).match
    assert not stored.terms.crawford
    assert (judged[-1].terms, judged[-1].game.position) == (stored.terms, stored.game.position)


async def test_another_servers_puzzle_is_out_of_reach(club, easy):
    button = buttons(await card(club))[0].custom_id
    other = club.env.create_guild()
    channel, stranger = other.create_text_channel("far"), club.join("Eve", guild=other)
    await club.env.settle()
    assert "does not work" in refusal(await club.forge(stranger, button, channel))


async def test_an_answer_that_is_being_graded_does_not_bring_back_an_erased_player(
    club, easy, monkeypatch
):
    async def erased_meanwhile(engine, match, user):
        await asyncio.create_task(club.features.privacy.erase(club.alice.id, 1))
        return await hint(engine, match, user)

    question, hint = await ask(club.alice, await card(club)), Engine.hint
    monkeypatch.setattr(Engine, "hint", erased_meanwhile)
    for label in RIGHT:
        await club.alice.click(question, label=label)
    assert "did not save that" in refusal(await club.alice.click(question, label="Confirm"))
    stored = json.loads(await club.features.privacy.export(club.alice.id))
    assert [topic for topic, rows in stored.items() if rows] == ["user_id"]
