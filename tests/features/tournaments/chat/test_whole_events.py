"""Tournaments from the first Join to the champion."""

import discord
import pytest

from bot.features.tournaments.model.edition import Stage
from tests.chat.club import DAY


@pytest.mark.long
async def test_a_knockout_of_sixteen_is_played_to_its_champion(club, event):
    race = club.set_up({6: 1, 3: 1}, checkers=2)
    await event.begin(16, **race)
    while waiting := await event.waiting():
        thread, first, second = waiting[0]
        invitation = club.last(thread)
        assert set(club.pinged(invitation)) == {first.id, second.id}
        assert thread.mention in event.card.content
        await event.ready(thread, first, second)
        table = await club.play_out(thread)
        assert table.seed.fingerprint in invitation.content
        assert table.outcome.rating_changes
    champion = club.members[table.seats[table.match.winner].id]
    (announcement,) = event.said("is the champion")
    assert club.pinged(announcement) == [champion.id]
    assert len(club.channel.threads) == 15
    assert f"Champion: {champion.name}" in event.card.attachments[0].description
    assert await club.features.tournaments.lookup.titles(club.guild.id, champion.id) == 1


@pytest.mark.long
async def test_a_league_of_six_finishes_with_a_table_and_a_spreadsheet(club, event):
    await event.create(5, "league")
    await club.join("=SUM(A1)").click(event.card, label="Join")
    await event.say("start")
    while waiting := await event.waiting():
        await event.first_wins(*waiting[0])
    rows = await event.rows()
    assert [(row["place"], row["points"]) for row in rows] == [
        (str(n + 1), str(5 - n)) for n in range(6)
    ]
    assert "'=SUM(A1)" in [row["name"] for row in rows]
    assert len(event.said("is the champion")) == 1
    assert (await event.say("standings")).response.message.attachments


async def test_it_finishes_despite_a_late_entry_a_withdrawal_a_leaver_and_an_erasure(club, event):
    await event.begin(6, "swiss", rounds=2)
    erased, withdrawn, left = await event.waiting()
    await club.carol.click(event.card, label="Join")
    await event.ready(*erased)
    await club.features.privacy.erase(erased[1].id, 1)
    await event.say("withdraw", withdrawn[1])
    club.guild.remove_member(left[1])
    await event.ready(left[0], left[2])
    await club.wait(7 * 60)
    await club.wait(4 * 60)
    second_round = await event.waiting()
    playing = {player for match in second_round for player in match[1:]}
    assert playing == {erased[2], withdrawn[2], left[2], club.carol}
    for match in second_round:
        await event.first_wins(*match)
    assert (await event.edition()).stage is Stage.FINISHED
    assert erased[1].name not in event.card.attachments[0].description
    assert "Anonymous" in [row["name"] for row in await event.rows()]


async def test_a_weekly_event_needs_no_organiser_and_moves_its_role(club, event):
    admins = club.guild.create_role("Admins", permissions=discord.Permissions(manage_roles=True))
    role = club.guild.create_role("Champion")
    admin = club.guild.add_member(club.env.create_user("Admin"), roles=[admins])
    await event.create(2, by=admin, starts="in 1 hour", repeat="weekly", role=role)
    starts_at = (await event.edition()).starts_at
    assert f"<t:{starts_at:.0f}:F>" in event.card.content

    def holders():
        members = club.env.backend.guilds[club.guild.id].members
        return [player for player in event.players if role.id in members[player.id].role_ids]

    for number, (winner, loser) in enumerate([event.players, event.players[::-1]], 1):
        await club.wait((await event.edition(number)).starts_at - club.core.time.wall() + 1)
        await event.first_wins((await event.waiting(number))[0][0], winner, loser)
        assert holders() == [winner]
        for player in event.players:
            await player.click(event.said(f"Cup #{number + 1}")[0], label="Join")
    assert (await event.edition(3)).starts_at == pytest.approx(starts_at + 14 * DAY)
    assert "after 2 tournaments" in event.said("is the champion")[-1].attachments[0].description
    assert "Cup #2" in (await event.say("standings")).response.content
    await event.say("cancel", admin)
    assert (await event.edition(3)).stage is Stage.CANCELLED


async def test_with_two_lives_the_better_rated_is_seeded_first_and_one_loss_is_not_the_end(
    club, event
):
    await event.create(2, lives=2, seeded=True)
    weaker, stronger = event.players
    await club.finish(stronger, weaker)
    await event.say("start")
    for winner, loser in [(weaker, stronger), (stronger, weaker), (stronger, weaker)]:
        ((thread, *players),) = await event.waiting()
        assert set(players) == {winner, loser}
        await event.first_wins(thread, winner, loser)
    assert [(row["name"], row["seed"], row["losses"]) for row in await event.rows()] == [
        (stronger.name, "1", "1"),
        (weaker.name, "2", "2"),
    ]


async def test_a_long_league_is_read_back_whole(club, event):
    await event.begin(10, "league")
    for player in event.players[1:]:
        await event.say("withdraw", player)
    await club.restart()
    assert [len(tables) for tables in (await event.edition()).tournament.rounds] == [5] * 9
