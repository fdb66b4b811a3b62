"""Leaderboards, stats and history."""

import csv
import io

from PIL import Image

from tests.chat.club import DAY, buttons, labels, refusal
from tests.features.tournaments.chat.event import Event


async def add_players(club, number, name=lambda n: f"Player {n}"):
    async with club.core.database.transaction() as tx:
        for n in range(1, number + 1):
            await tx.execute("INSERT INTO players VALUES (?, ?, ?)", (n, club.guild.id, name(n)))
            await tx.execute(
                "INSERT INTO standings VALUES (?, ?, 'backgammon', 'rating', ?, ?, 9999, 9999, ?)",
                (n, club.guild.id, 2000 - n // 2, n, club.env.now().timestamp()),
            )


async def test_the_leaderboard_pages_through_1000_players_and_shows_my_place(club):
    await add_players(club, 1000, lambda n: f"{n}" + "*_😀|"[n % 4] * 28)
    await club.finish()
    board = (await club.alice.slash(club.channel, "leaderboard")).response
    assert "page 1 of 101" in board.content
    assert [line.split()[0] for line in board.content.splitlines()[1:5]] == [
        "`1.`",
        "`2.`",
        "`2.`",
        "`4.`",
    ]
    assert "Your place: `966.` **Alice** · 1517 · 1W 0L · provisional" in board.content

    await club.alice.click(board, label="Next ▶")
    assert "page 2 of 101" in board.content
    assert board.content.splitlines()[1].startswith("`10.`")
    assert "Your place: `1002.` **Bob**" in refusal(await club.bob.click(board, label="Next ▶"))
    assert "page 2 of 101" in board.content

    last = (await club.carol.slash(club.channel, "leaderboard", page=999)).response
    assert "page 101 of 101" in last.content
    assert [button.disabled for button in buttons(last)[:2]] == [False, True]


async def test_players_inactive_for_90_days_are_set_aside(club):
    await club.finish(club.alice, club.bob)
    await club.restart(down_for=91 * DAY)
    await club.finish(club.carol, club.bob)
    board = (await club.bob.slash(club.channel, "leaderboard")).response.content
    assert "Alice" not in board
    assert "1 player is hidden" in board
    await club.bob.send(club.channel, "!leaderboard inactive")
    assert "`1.` **Alice**" in club.last().content


async def test_leaderboards_belong_to_their_server(club):
    await club.finish()
    guild = club.env.create_guild("Other")
    stranger = club.join("Stranger", guild=guild)
    board = await stranger.slash(guild.create_text_channel("there"), "leaderboard")
    assert "Nobody is listed" in board.response.content


async def test_stats(club):
    assert "No rated matches" in (await club.alice.slash(club.channel, "stats")).response.content
    await club.start(length=2)
    warning = (await club.bob.slash(club.channel, "resign", what="gammon")).response
    await club.bob.click(warning, label="Resign the whole match")
    await club.finish(club.alice, club.carol, length=1)
    await club.finish(club.bob, club.alice, length=1)
    await club.finish(club.carol, club.alice, length=1)
    await club.finish(club.alice, club.bob, format="single")

    stats = (await club.bob.slash(club.channel, "stats", player=club.alice)).response
    assert stats.content.splitlines() == [
        "**Alice** · Backgammon",
        "Rating **1504** · peak 1524 · experience 5 · provisional",
        "Rated matches: 2 wins, 2 losses · 2 losses in a row",
        "Points table: +1 · 1 win, 0 losses",
        "Games that counted: 3 wins, 2 losses · gammons: 33% of wins, 0% of losses",
        "Against **Bob**, in all matches, games and sessions, rated or not: 2 wins, 1 loss",
    ]
    assert Image.open(io.BytesIO(await stats.attachments[0].read())).format == "PNG"
    await club.bob.send(club.channel, f"!stats {club.alice.mention} {club.carol.mention}")
    assert (
        "**Carol**, in all matches, games and sessions, rated or not: 1 win, 1 loss"
        in club.last().content
    )


async def test_stats_count_the_tournaments_won(club):
    event = Event(club)
    await event.begin(2)
    ((thread, winner, loser),) = await event.waiting()
    await event.first_wins(thread, winner, loser)
    told = [(await each.slash(club.channel, "stats")).response.content for each in (winner, loser)]
    assert ["🏆 Champion of 1 tournament" in text for text in told] == [True, False]


async def test_a_new_name_reaches_the_leaderboard(club):
    await club.start()
    await (await club.bot.get_guild(club.guild.id).fetch_member(club.bob.id)).edit(nick="Robert")
    await club.bob.slash(club.channel, "resign", what="match")
    assert "**Robert**" in (await club.alice.slash(club.channel, "leaderboard")).response.content


async def test_history_pages_through_matches_with_their_game_scores(club):
    await club.start(length=5)
    await club.alice.slash(club.channel, "resign", what="backgammon")
    await club.bob.slash(club.channel, "resign", what="match")
    for _ in range(5):
        await club.finish(club.carol, club.alice)
    page = (await club.alice.slash(club.channel, "history")).response
    assert page.content.count("Lost 0–3 against **Carol**") == 5
    await club.alice.click(page, label="Next ▶")
    assert "`#1` Won 5–3 against **Bob**" in page.content
    assert "games: −3 +5" in page.content
    theirs = refusal(await club.carol.slash(club.channel, "history", player=club.bob))
    assert "games: +3 −5" in theirs


async def test_history_opens_a_match_and_says_which_are_voided(club):
    await club.finish()
    await club.finish(club.carol, club.alice)
    mod = club.join("Mod", moderator=True)
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    elsewhere = club.guild.create_text_channel("elsewhere")
    page = (await club.alice.slash(elsewhere, "history")).response
    assert labels(page) == ["#2", "#1"]
    assert ["**voided**" in line for line in page.content.splitlines()[1::2]] == [False, True]

    heading = "Match #1: **Alice** against **Bob** · **voided**"
    card = (await club.alice.click(page, label="#1")).response
    assert card.content.splitlines()[0] == heading
    for label in ("Replay", "Export", "Verify dice"):
        assert refusal(await club.alice.click(card, label=label)).splitlines()[0] == heading


async def test_verify_says_what_it_proves(club):
    await club.finish()
    proof = (await club.carol.slash(club.channel, "verify")).response.content
    assert "**Alice** against **Bob**" in proof
    assert "never from the board or the score" in proof


async def test_the_leaderboard_exports_every_page_with_names_as_text(club):
    await add_players(club, 25, lambda n: f"=SUM({n}), ü")
    board = (await club.alice.slash(club.channel, "leaderboard")).response
    file = (await club.bob.click(board, label="Export CSV")).response.attachments[0]
    header, *rows = csv.reader(io.StringIO((await file.read()).decode("utf-8-sig")))
    assert header == ["rank", "name", "wins", "losses", "rating", "experience"]
    assert rows[2] == ["2", "'=SUM(3), ü", "9999", "9999", "1999.0", "3"]
    assert len(rows) == 25


async def test_an_inactive_player_is_told_why_they_are_not_listed(club):
    await club.finish()
    await club.restart(down_for=91 * DAY)
    await club.finish(club.carol, club.bob)
    for command in ("leaderboard", "stats"):
        told = [(await m.slash(club.channel, command)).response for m in (club.alice, club.bob)]
        assert ["is not listed after 90 days" in each.content for each in told] == [True, False]


async def test_stats_point_to_the_variants_that_were_played(club):
    await club.finish(variant="nackgammon", length=3)
    stats = (await club.alice.slash(club.channel, "stats")).response.content
    assert stats.startswith("**Alice** · Nackgammon\nRating")
    await club.finish()
    stats = (await club.alice.slash(club.channel, "stats")).response.content
    assert stats.startswith("**Alice** · Backgammon")
    assert stats.endswith("Has also played: `variant:nackgammon`")


async def test_stats_chart_the_pr(club):
    for loss, rated in ((1.6, False), (0.8, False), (0.4, True)):
        table = await club.finish(rated=rated)
        performance = "INSERT INTO performances VALUES (?, 0, ?, 100)"
        await club.core.database.write(performance, (table.id, loss))
        stats = (await club.alice.slash(club.channel, "stats")).response
        if loss == 0.8:
            assert "from 8.0 to 4.0" in stats.attachments[0].description
    assert stats.attachments[0].filename == "rating.png"
    chart = (await club.bob.click(stats, label="PR over time")).response.attachments[0]
    assert "from 8.0 to 2.0" in chart.description
