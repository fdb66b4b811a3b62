"""Drills, with the real engine at its lowest depth."""

from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import DAY, buttons, labels, refusal
from tests.features.training.chat.answering import exported, reach_bobs_double, short_match, tap

pytestmark = needs_bgsage


async def drill(club, member):
    answer = (await member.slash(club.channel, "drill")).response
    assert answer.ephemeral
    return answer


async def test_a_mistake_returns_until_it_is_learnt(club, rolls):
    assert "no mistakes to practise" in (await drill(club, club.alice)).content
    await short_match(club, rolls)
    question = await drill(club, club.alice)
    assert "**Drill** · Black to play 3-1" in question.content and "1 drill due" in question.content
    assert question.attachments and "XGID" not in question.content

    await club.alice.click(question, label="24/23")
    await club.alice.click(question, label="Undo")
    await tap(club.alice, question, "13/9")
    assert (
        "A blunder: `13/9`" in question.content
        and "`8/5 6/5` makes the 5 point" in question.content
    )
    await club.alice.click(question, label="Next ▶")
    assert "All done for now" in question.content and not question.attachments

    await club.restart(down_for=DAY)
    question = await tap(club.alice, await drill(club, club.alice), "8/5", "6/5")
    assert "✅" in question.content
    await club.wait(DAY)
    assert "All done" in (await drill(club, club.alice)).content
    await club.wait(DAY)
    assert "Black to play 3-1" in (await drill(club, club.alice)).content


async def test_cube_decisions_are_asked_too_and_count_once(club, rolls):
    await short_match(club, rolls)
    first, second = await drill(club, club.bob), await drill(club, club.bob)
    assert "White may double" in first.content and labels(first) == ["Double", "No double"]
    stolen = buttons(first)[0].custom_id
    assert "not one of your drills" in refusal(await club.forge(club.alice, stolen))

    await club.bob.click(first, label="No double")
    assert "✅" in first.content and "ask this one again" in first.content
    before = await exported(club, club.bob)
    await club.bob.click(second, label="Double")
    assert (
        "A blunder: `double`" in second.content
        and "does not change when it comes back" in second.content
    )
    assert await exported(club, club.bob) == before
    await club.bob.click(first, label="Next ▶")
    assert "White to play 3-1" in first.content


async def test_an_answer_can_be_typed(club, rolls):
    await short_match(club, rolls)
    await drill(club, club.alice)
    assert "3-1" in refusal(await club.alice.slash(club.channel, "move", notation="8/2"))
    answer = await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "✅ Played: `8/5 6/5`" in refusal(answer)
    assert "no match" in refusal(await club.alice.slash(club.channel, "move", notation="8/5 6/5"))

    await club.bob.send(club.channel, "!drill")
    await club.bob.click(club.last(), label="Show me")
    assert "✅ Played: `no double`" in refusal(await club.bob.slash(club.channel, "roll"))
    await drill(club, club.bob)
    before = club.count()
    await club.bob.send(club.channel, "10/10 would play again")
    assert club.count() == before + 1
    await club.bob.send(club.channel, "8/5 6/5")
    offer = club.last()
    assert "✅" not in offer.content
    assert "someone else" in refusal(await club.carol.click(offer, label="Show me"))
    assert "✅" in refusal(await club.bob.click(offer, label="Show me"))


async def test_an_answer_that_fits_ones_match_too_is_asked_about(club, rolls):
    await short_match(club, rolls)
    rolls(65)
    await club.start(length=5)
    await club.take_turn()
    version = (await club.table()).version
    await drill(club, club.bob)
    which = (await club.bob.slash(club.channel, "double")).response
    assert labels(which) == ["My match: Double", "Drill: Double"]
    await club.bob.click(which, label="Drill: Double")
    assert "A blunder: `double`" in which.content

    await drill(club, club.bob)
    assert "✅" in refusal(await club.bob.slash(club.channel, "move", notation="8/5 6/5"))
    assert (await club.table()).version == version


async def test_saying_that_the_match_was_meant_closes_the_drill(club, rolls):
    await short_match(club, rolls)
    rolls(31)
    await club.start()
    await drill(club, club.alice)
    which = (await club.alice.slash(club.channel, "move", notation="8/5 6/5")).response
    await club.alice.click(which, label="My match: 8/5 6/5")
    assert "**Alice** plays 3-1" in club.last().content
    assert "not your turn" in refusal(await club.alice.slash(club.channel, "move", notation="13/9"))
    assert (await exported(club, club.alice))["drills"][0]["answered_at"] is None


async def test_a_drill_stays_open_over_a_restart_and_a_hint_counts_as_a_miss(club, rolls):
    await short_match(club, rolls)
    await drill(club, club.alice)
    await drill(club, club.bob)
    await club.restart(down_for=3600)
    assert "✅" in refusal(await club.alice.slash(club.channel, "move", notation="8/5 6/5"))
    await club.bob.send(club.channel, "!hint")
    shown = refusal(await club.bob.click(club.last(), label="Show me"))
    assert "No double" in shown and "ask this one again" in shown
    right, missed = [(await exported(club, m))["drills"] for m in (club.alice, club.bob)]
    assert max(each["due_at"] for each in missed) < right[0]["due_at"]


async def test_a_drill_keeps_the_terms_of_its_match(club, rolls):
    rolls(31)
    table = await club.start(length=5, crawford=False)
    await club.alice.send(club.channel, "13/9")
    await club.bob.slash(club.channel, "resign", what="match")
    await club.carol.slash(club.channel, "analyze")
    assert "No Crawford rule" in (await drill(club, club.alice)).content
    queue = await club.features.training.drills.queue(club.guild.id, club.alice.id)
    assert queue.first.match.terms == table.terms


async def test_a_board_in_play_is_not_drilled(club, rolls):
    await short_match(club, rolls)
    question = (await club.bob.slash(club.guild.create_text_channel("study"), "drill")).response
    await reach_bobs_double(club, rolls)
    assert "playing that position" in refusal(await club.bob.click(question, label="Double"))
    assert "White to play 3-1" in (await drill(club, club.bob)).content


async def test_an_uploader_says_who_they_were_and_can_correct_it(club, rolls):
    await short_match(club, rolls)
    file = await (await club.bob.slash(club.channel, "export")).response.attachments[0].read()
    summary = (await club.carol.slash(club.channel, "analyze", file=("a.mat", file))).response
    assert "2 mistakes" in refusal(await club.carol.click(summary, label="I was Bob"))
    claimed = (await club.carol.click(summary, label="I was Alice")).response
    assert "You were **Alice**, with 1 mistake" in claimed.content
    assert "game 1" in refusal(await club.carol.click(claimed, label="Replay")).lower()
    await club.carol.click(claimed, label="Drill")
    assert "Black to play 3-1" in claimed.content and "1 drill due" in claimed.content

    await tap(club.carol, claimed, "13/9")
    await club.carol.click(summary, label="I was Alice")
    assert "All done" in (await drill(club, club.carol)).content
    elsewhere = club.guild.create_text_channel("elsewhere")
    claim = next(b.custom_id for b in buttons(summary) if b.label == "I was Bob")
    assert "You were" not in refusal(await club.forge(club.alice, claim, elsewhere))


async def test_erasing_takes_the_drills_for_good(club, rolls):
    await short_match(club, rolls)
    await drill(club, club.alice)
    await drill(club, club.bob)
    data = await exported(club, club.alice)
    assert [each["xgid"][:31] for each in data["drills"]] == ["XGID=-b----E-C---eE---c-e----B-"]
    assert len(data["analyses_drilled"]) == 1
    await club.features.privacy.erase(club.alice.id, 1)
    assert "no mistakes to practise" in (await drill(club, club.alice)).content
    data = await exported(club, club.alice)
    assert data["drills"] == data["analyses_drilled"] == []
    assert len((await exported(club, club.bob))["drills"]) == 2
