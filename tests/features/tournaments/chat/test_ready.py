"""From a pairing to its result."""

import pytest

from tests.chat.club import DAY, HOUR, labels, refusal


async def test_a_no_show_is_reminded_and_then_loses_unrated(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    assert "not your match" in refusal(await event.ready(thread, club.carol))
    await event.ready(thread, second)
    await club.restart(down_for=5)
    await club.wait(7 * 60)
    assert club.pinged(club.last(thread)) == [first.id]
    await club.wait(2 * 60)
    assert not event.said("by walkover", thread)
    await club.wait(61)
    assert event.said(f"**{second.name}** wins by walkover", thread)
    assert event.said(f"{second.mention} is the champion")
    assert await club.core.matches.latest_in(thread.id, ended=False) is None


async def test_the_players_cannot_stall_and_an_overdue_turn_needs_no_claim(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first, second)
    for command in ("pause", "abort"):
        assert refusal(await first.slash(thread, command))
    late = club.on_turn(await club.table(thread))
    await club.wait(4 * 60)
    await club.wait(65)
    assert event.said(f"{(second if late is first else first).mention} is the champion")


async def test_a_match_that_a_moderator_aborts_is_played_again_with_new_dice(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first, second)
    await club.join("Mod", moderator=True).slash(thread, "abort")
    await event.first_wins(thread, first, second)
    assert event.said(f"{first.mention} is the champion")


async def test_a_slow_event_never_starts_a_clock_on_someone_who_has_gone(club, event):
    await event.begin(2, round_time="3 days", clock="fast")
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first)
    await club.wait(DAY)
    await event.ready(thread, second)
    assert await club.core.matches.open_id_in(thread.id) is None
    assert club.pinged(club.last(thread)) == [first.id]
    await event.ready(thread, first)
    assert (await club.table(thread)).conditions.time.bank


async def test_players_who_keep_missing_each_other_get_one_last_call(club, event):
    await event.begin(2, round_time="3 days", clock="fast")
    ((thread, first, second),) = await event.waiting()
    for player in (first, second):
        await event.ready(thread, player)
        await club.wait(DAY + HOUR)
    await club.wait(22 * HOUR + 1)
    assert await club.core.matches.latest_in(thread.id, ended=False) is None
    assert set(club.pinged(club.last(thread))) == {first.id, second.id}
    await event.ready(thread, first)
    await club.wait(10 * 60 + 1)
    assert event.said(f"**{first.name}** wins by walkover", thread)


async def test_the_card_is_edited_only_when_it_would_look_different(event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    picture = event.card.attachments[0].id
    await event.ready(thread, first)
    assert event.card.attachments[0].id == picture
    await event.ready(thread, second)
    assert event.card.attachments[0].id != picture
    assert f"🎲 {thread.mention}" in event.card.content


@pytest.mark.parametrize("waited", [60, 7 * 60, 10 * 60 - 10])
async def test_after_an_outage_the_players_are_called_again_with_a_full_wait(club, event, waited):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first)
    await club.wait(waited)
    await club.restart(down_for=3600)
    await club.wait(5)
    assert set(club.pinged(club.last(thread))) == {first.id, second.id}
    await club.wait(9 * 60)
    assert len(await event.waiting()) == 1
    assert sum("Ready" in labels(message) for message in thread.history()) == 1
    await club.wait(2 * 60)
    assert event.said(f"{first.mention} is the champion")
    assert not any("Ready" in labels(message) for message in thread.history())


async def test_a_bye_is_told_and_nobody_is_offered_a_way_back_in_the_last_round(club, event):
    await event.begin(3, "swiss", rounds=5)
    assert event.said("only 3 rounds")
    ((_thread, *paired),) = await event.waiting()
    (free,) = set(event.players) - set(paired)
    assert club.pinged(event.said("no opponent")[0]) == [free.id]
    await event.say("cancel")
    await event.begin(4, "swiss", rounds=1, name="Short")
    await event.say("create", name="Other")
    offered = await event.players[0].autocomplete(club.channel, "tournament withdraw", "name", "")
    assert [choice["value"] for choice in offered] == ["Short"]
    assert "You have left" in refusal(await event.say("withdraw", event.players[0]))
    assert labels(event.card) == []
