import csv
import io

import discord
import pytest

from bot.domain.tournament.edition import Stage
from tests.chat.club import DAY, HOUR, labels, refusal


class Event:
    """A tournament in the club's channel, with an organiser who does not play."""

    def __init__(self, club):
        self.club = club
        self.host = club.join("Host")

    async def create(self, players, format="knockout", by=None, **options):
        club = self.club
        self.players = [club.join(f"Player {n}") for n in range(players)]
        options = {"name": "Cup", "format": format, "length": 1, **options}
        self.card_id = (await self.say("create", by, **options)).response.message.id
        for player in self.players:
            await player.click(self.card, label="Join")

    async def begin(self, players, format="knockout", **options):
        await self.create(players, format, **options)
        await self.say("start", options.get("by"))

    async def say(self, command, by=None, channel=None, **options):
        channel = channel or self.club.channel
        return await (by or self.host).slash(channel, f"tournament {command}", **options)

    @property
    def card(self):
        return next(m for m in self.club.channel.history() if m.id == self.card_id)

    def said(self, words, channel=None):
        history = (channel or self.club.channel).history()
        return [m for m in history if words in m.content and not m.flags.ephemeral]

    async def edition(self, number=1):
        return await self.club.service.tournaments.lookup.find(number)

    async def waiting(self, number=1):
        """The thread and the two players of each match that has yet to begin."""
        edition, threads = await self.edition(number), {t.id: t for t in self.club.channel.threads}
        return [
            (threads[f.thread_id], *(self.club.members[p.id] for p in edition.players(f)))
            for f in edition.waiting
        ]

    async def ready(self, thread, *players):
        for player in players:
            card = next(m for m in reversed(thread.history()) if "Ready" in labels(m))
            result = await player.click(card, label="Ready")
        return result

    async def first_wins(self, thread, first, second):
        await self.ready(thread, first, second)
        await second.slash(thread, "resign", what="match")

    async def rows(self, **options):
        (file,) = (await self.say("export", **options)).response.message.attachments
        return list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))


@pytest.fixture
def event(club):
    return Event(club)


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
    assert await club.service.tournaments.lookup.titles(club.guild.id, champion.id) == 1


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


async def test_a_no_show_is_reminded_and_then_loses_unrated(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    assert "not your match" in refusal(await event.ready(thread, club.carol))
    await event.ready(thread, second)
    await club.restart(down_for=HOUR)
    await club.wait(7 * 60)
    assert club.pinged(club.last(thread)) == [first.id]
    await club.wait(2 * 60)
    assert not event.said("walkover. It is", thread)
    await club.wait(61)
    assert event.said(f"**{second.name}** wins by walkover", thread)
    assert event.said(f"{second.mention} is the champion")
    assert await club.service.matches.latest_in(thread.id, ended=False) is None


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
    assert await club.service.matches.open_id_in(thread.id) is None
    assert club.pinged(club.last(thread)) == [first.id]
    await event.ready(thread, first)
    assert (await club.table(thread)).conditions.time.bank


async def test_an_organiser_extends_and_corrects_but_never_for_themselves(club, event):
    await event.create(3, "swiss", rounds=2)
    await event.host.click(event.card, label="Join")
    assert "creator, or a moderator" in refusal(await event.say("start", club.carol))
    await event.say("start")
    own, other = sorted(await event.waiting(), key=lambda match: event.host not in match)
    assert "your own" in refusal(await event.host.slash(own[0], "tournament extend", by="1h"))
    assert "your own" in refusal(await event.say("result", winner=own[1], loser=own[2]))
    await event.first_wins(*own)
    await event.host.slash(club.channel, "tournament extend", by="1 hour")
    await club.wait(30 * 60)
    await event.first_wins(*other)
    await event.say("result", winner=other[2], loser=other[1])
    assert event.said(f"**{other[2].name}** beats **{other[1].name}**")[0].id == event.card_id
    assert len(event.said("set a result in round 1")) == 2
    assert {row["name"]: row["points"] for row in await event.rows()}[other[2].name] == "1"


async def test_a_result_that_is_set_ends_the_match_in_play(club, event):
    await event.begin(2)
    ((thread, first, second),) = await event.waiting()
    await event.ready(thread, first, second)
    await event.say("result", winner=second, loser=first)
    assert not (await club.table(thread)).is_open
    assert await event.waiting() == []
    assert event.said(f"{second.mention} is the champion")


async def test_a_void_takes_the_point_and_the_title(club, event):
    await event.begin(2, "league")
    ((thread, first, second),) = await event.waiting()
    await event.first_wins(thread, first, second)
    moderator = club.join("Mod", moderator=True)
    asked = await moderator.slash(club.channel, "void", match=(await club.table(thread)).id)
    await moderator.click(asked.response, label="Void it")
    assert event.said("scores nothing") and event.said("no champion")
    assert await club.service.tournaments.lookup.titles(club.guild.id, first.id) == 0


async def test_it_finishes_despite_a_late_entry_a_withdrawal_a_leaver_and_an_erasure(club, event):
    await event.begin(6, "swiss", rounds=2)
    erased, withdrawn, left = await event.waiting()
    await club.carol.click(event.card, label="Join")
    await event.ready(*erased)
    await club.service.privacy.erase(erased[1].id, 1)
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
        await club.wait((await event.edition(number)).starts_at - club.service.time.wall() + 1)
        await event.first_wins((await event.waiting(number))[0][0], winner, loser)
        assert holders() == [winner]
        for player in event.players:
            await player.click(event.said(f"Cup #{number + 1}")[0], label="Join")
    assert (await event.edition(3)).starts_at == pytest.approx(starts_at + 14 * DAY)
    assert "after 2 editions" in event.said("is the champion")[-1].attachments[0].description
    assert "Cup #2" in (await event.say("standings")).response.content
    await event.say("cancel", admin)
    assert (await event.edition(3)).stage is Stage.CANCELLED


async def test_a_role_takes_someone_who_could_grant_it_and_has_no_powers(club, event):
    plain = club.guild.create_role("Champion")
    mighty = club.guild.create_role("Kickers", permissions=discord.Permissions(kick_members=True))
    local = club.guild.create_role("Tidiers")
    tidying = discord.PermissionOverwrite(manage_messages=True)
    club.guild.create_text_channel("tidy", overwrites={local: tidying})
    await club.env.settle()
    for role, cause in ((plain, "themselves"), (mighty, "powers"), (local, "powers")):
        assert cause in refusal(await event.say("create", name="Cup", role=role))


@pytest.mark.parametrize("players", [1, 2])
async def test_a_start_that_cannot_be_kept_is_put_off(club, event, players):
    await event.create(players, starts="in 1 hour")
    await club.restart(down_for=5 * HOUR)
    await club.wait(1)
    assert event.said("takes two players" if players == 1 else "I was offline")
    assert (await event.edition()).stage is Stage.OPEN


async def test_a_lost_card_a_lost_thread_and_a_thread_in_use_are_replaced(club, event):
    await event.create(2)
    await event.card.delete()
    await event.say("start")
    assert event.said("**Cup** · ")[0].attachments
    await club.bot.http.delete_channel((await event.waiting())[0][0].id)
    await club.env.settle()
    ((thread, first, second),) = await event.waiting()
    await club.start(club.alice, club.bob, thread)
    await event.ready(thread, first, second)
    ((another, _, _),) = await event.waiting()
    await event.ready(another, first)
    assert (await club.table(another)).involves(first.id)


async def test_without_the_permission_for_threads_nobody_loses_and_it_goes_on_later(club, event):
    await event.create(4)
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    await club.env.settle()
    await event.say("start")
    await club.wait(HOUR)
    assert len(event.said("Create Public Threads")) == 1
    await channel.set_permissions(channel.guild.me, overwrite=None)
    await club.wait(61)
    assert len(await event.waiting()) == 2


async def test_slips_are_explained_and_a_hidden_channel_stays_hidden(club, event):
    assert "no tournament in this channel" in refusal(await event.say("standings"))
    for options, cause in [
        ({"format": "league", "lives": 2}, "Only a knockout"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"repeat": "weekly"}, "needs a time"),
        ({"starts": "7:30"}, "morning or evening"),
    ]:
        by = club.join("Someone")
        assert cause in refusal(await event.say("create", by, name="Cup", **options))
    await event.create(1)
    assert "already joined" in refusal(await event.players[0].click(event.card, label="Join"))
    assert "two players" in refusal(await event.say("start"))
    await event.players[0].click(event.card, label="Leave")
    assert "0 players" in event.card.content
    assert "yet to finish" in refusal(await event.say("create", club.bob, name="CUP"))
    await club.bob.send(club.channel, '!tournament create "Cup 2" swiss 5')
    assert "Which one" in refusal(await event.say("cancel"))
    hidden = discord.PermissionOverwrite(view_channel=False)
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(await channel.guild.fetch_member(club.carol.id), overwrite=hidden)
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.env.settle()
    assert "cannot find" in refusal(await event.say("standings", club.carol, elsewhere, name="Cup"))
