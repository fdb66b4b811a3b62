"""What an organiser may do, and what they are told of a slip."""

import discord

from tests.chat.club import labels, refusal


async def test_an_organiser_extends_and_corrects_but_never_for_themselves(club, event):
    await event.create(3, "swiss", rounds=2)
    await event.host.click(event.card, label="Join")
    assert "creator, or a moderator" in refusal(await event.say("start", club.carol))
    await event.say("start")
    own, other = sorted(await event.waiting(), key=lambda match: event.host not in match)
    assert "your own" in refusal(await event.host.slash(own[0], "tournament extend", by="1h"))
    (rival,) = set(own[1:]) - {event.host}
    assert "your own" in refusal(await event.say("result", winner=event.host, loser=rival))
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
    assert event.said("Neither player gets a point") and event.said("no champion")
    assert await club.features.tournaments.lookup.titles(club.guild.id, first.id) == 0


async def test_a_role_takes_someone_who_could_grant_it_and_has_no_powers(club, event):
    plain = club.guild.create_role("Champion")
    mighty = club.guild.create_role("Kickers", permissions=discord.Permissions(kick_members=True))
    local = club.guild.create_role("Tidiers")
    tidying = discord.PermissionOverwrite(manage_messages=True)
    club.guild.create_text_channel("tidy", overwrites={local: tidying})
    await club.env.settle()
    for role, cause in ((plain, "themselves"), (mighty, "powers"), (local, "powers")):
        assert cause in refusal(await event.say("create", name="Cup", role=role))


async def test_a_role_whose_powers_may_be_hidden_needs_an_administrator(club, event):
    def organiser(name, **permissions):
        own = club.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return club.guild.add_member(club.env.create_user(name), roles=[own])

    manager, admin = organiser("Manager", manage_roles=True), organiser("Admin", administrator=True)
    role = club.guild.create_role("Champion")
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("staff", overwrites=hidden)
    await club.env.settle()
    assert "hidden from me" in refusal(await event.say("create", manager, name="Cup", role=role))
    await event.create(0, by=admin, role=role)
    assert (await event.edition()).setup.role_id == role.id


async def test_slips_are_explained_and_a_hidden_channel_stays_hidden(club, event):
    assert "no tournament in this channel" in refusal(await event.say("standings"))
    for options, cause in [
        ({"format": "league", "lives": 2}, "Only a knockout"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"repeat": "weekly"}, "needs a start time"),
        ({"starts": "7:30"}, "more than one time"),
    ]:
        by = club.join("Someone")
        assert cause in refusal(await event.say("create", by, name="Cup", **options))
    await event.create(1)
    assert "already joined" in refusal(await event.players[0].click(event.card, label="Join"))
    assert "two players" in refusal(await event.say("start"))
    await event.players[0].click(event.card, label="Leave")
    assert "0 players" in event.card.content
    assert "still open or running" in refusal(await event.say("create", club.bob, name="CUP"))
    await club.bob.send(club.channel, '!tournament create "Cup 2" swiss 5')
    assert "Which tournament" in refusal(await event.say("cancel"))
    hidden = discord.PermissionOverwrite(view_channel=False)
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(await channel.guild.fetch_member(club.carol.id), overwrite=hidden)
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.env.settle()
    assert "cannot find" in refusal(await event.say("standings", club.carol, elsewhere, name="Cup"))
    for member, offered in ((club.carol, []), (club.bob, ["Cup 2", "Cup"])):
        choices = await member.autocomplete(elsewhere, "tournament standings", "name", "cU")
        assert [choice["value"] for choice in choices] == offered


async def test_a_waiting_thread_is_told_of_a_result_that_is_set_and_of_a_cancellation(club, event):
    await event.begin(8)
    decided, playing, *waiting = await event.waiting()
    await event.say("result", winner=decided[1], loser=decided[2])
    await event.ready(*playing)
    await event.say("cancel")
    assert "set a result" in club.last(decided[0]).content
    assert all("is cancelled" in club.last(match[0]).content for match in waiting)
    assert not event.said("is cancelled", playing[0])
    assert len(await club.features.tournaments.lookup.rulings(await event.edition())) == 1


async def test_a_correction_of_an_early_round_counts_before_and_after_a_restart(club, event):
    await event.begin(3, "league")
    (early,) = await event.waiting()
    for _ in range(2):
        await event.first_wins(*(await event.waiting())[0])
    await event.say("result", winner=early[2], loser=early[1])
    edition = await event.edition()
    assert edition.tournament.rounds[0][0].winner == edition.seed_of(early[2].id)
    await club.restart()
    assert await event.edition() == edition


async def test_a_correction_moves_the_bracket_until_the_next_match_has_begun(club, event):
    await event.begin(4)
    one, other = await event.waiting()
    for match in (one, other):
        await event.first_wins(*match)
    (undone,) = await event.waiting()
    await event.say("result", winner=one[2], loser=one[1])
    assert event.said("set a result", undone[0]) and not event.said("set a result", one[0])
    assert not any(labels(message) for message in undone[0].history())
    (final,) = await event.waiting()
    assert set(final[1:]) == {one[2], other[1]}
    await event.ready(*final)
    assert "later match depends" in refusal(await event.say("result", winner=one[1], loser=one[2]))


async def test_erasing_while_a_swiss_match_waits_for_ready_posts_no_trace(club, event):
    await event.begin(4, "swiss")
    thread, leaver, _ = (await event.waiting())[0]
    name, before = f"Player {event.players.index(leaver)}", {m.id for m in thread.history()}
    await club.erase(leaver)
    (walkover,) = (m.content for m in thread.history() if m.id not in before)
    assert "walkover" in walkover
    assert str(leaver.id) not in walkover and name not in walkover
