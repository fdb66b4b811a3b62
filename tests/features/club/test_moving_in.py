"""`/import`, guests, and a club's first months."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from bot.features.club.store import imports
from bot.features.tournaments.service.scorekeeping import Ruling
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.runtime.storage.database import StorageTrouble
from tests.chat.club import labels, refusal
from tests.features.tournaments.chat.event import Event
from tests.fresh_ratings import wrong_ratings
from tests.matches.room import MOD, actor_at

LIST = "name,rating,experience\nAlice,1700,500\nGüs,1400,\n"
RESULTS = """date,player,opponent,score
2020-01-31,Alice,Güs,7-3
2020-01-31,Alice,Güs,7-3
2020-02-01,=Gíl,Güs,4-5
2020-02-02,Bob,Alice,3-0
"""


class Office:
    """A moderator at work."""

    def __init__(self, club):
        self.club = club
        self.mod = club.join("Mod", moderator=True)

    async def ask(self, command="import", **options):
        result = await self.mod.slash(self.club.channel, command, **options)
        return result.followups[-1] if result.followups else result.response

    async def press(self, message, label):
        result = await self.mod.click(message, label=label)
        return result.followups[-1] if result.followups else result.response or message

    async def send(self, text, **options):
        return await self.ask(file=("club.csv", text.encode()), **options)

    async def bring(self, text):
        await self.press(await self.send(text), "Confirm")

    async def undo(self, number=1):
        await self.press(await self.press(await self.ask(), f"Undo {number}"), "Undo the import")

    async def exported(self):
        (file,) = (await self.press(await self.ask(), "Export results")).attachments
        return (await file.read()).decode("utf-8-sig")

    def rows(self, sql):
        with closing(sqlite3.connect(self.club.core.database.path)) as database:
            assert list(wrong_ratings(database)) == []
            return database.execute(sql).fetchall()

    def ladder(self):
        """Each name's rating, wins and losses, once they equal a fresh calculation."""
        sql = "SELECT name, value, wins, losses FROM standings NATURAL JOIN players"
        return {name: tuple(standing) for name, *standing in self.rows(sql)}


@pytest.fixture
def office(club):
    return Office(club)


async def test_a_list_is_previewed_survives_a_void_and_can_be_undone(club, office):
    await club.finish(club.alice, club.bob)
    before = office.ladder()
    preview = await office.send(LIST)
    assert f"Alice → {club.alice.mention}" in preview.content
    assert "not found on this server): 1**\nGüs" in preview.content
    assert office.ladder() == before
    await office.press(preview, "Confirm")
    assert office.ladder()["Alice"][0] > 1700
    await office.undo()
    assert office.ladder() == before
    assert office.rows("SELECT name FROM players WHERE player_id < 0") == []

    await office.bring(LIST)
    await office.press(await office.ask("void", match=1), "Void it")
    await office.bring("name,rating\nGüs,1450")
    assert office.ladder() == {"Alice": (1700, 0, 0), "Güs": (1450, 0, 0)}
    await office.undo()
    assert "**Güs** 🥈 · 1400" in (await office.ask("leaderboard")).content
    assert "Rating **1700**" in (await office.ask("stats", player=club.alice)).content


async def test_results_are_added_once_and_come_back_out_as_they_went_in(club, office):
    await office.bring(RESULTS)
    ladder = office.ladder()
    records = {name: standing[1:] for name, standing in ladder.items()}
    assert records == {"Alice": (2, 1), "Güs": (1, 2), "=Gíl": (0, 1), "Bob": (1, 0)}
    text = await office.exported()
    row = list(csv.reader(io.StringIO(text)))[3]
    assert row == ["2020-02-01 12:00:00", "Güs", "'=Gíl", "5", "4", "backgammon"]
    assert "already has every result" in (await office.send(text)).content
    grown = await office.send(RESULTS + "2020-01-31,Alice,Güs,7-3")
    assert "Import 1 result?" in grown.content and "skip 4" in grown.content

    await office.press(await office.ask("void", match=2), "Void it")
    await club.finish(club.alice, club.bob)
    await office.undo()
    assert {name: s[1:] for name, s in office.ladder().items()} == {"Alice": (1, 0), "Bob": (0, 1)}
    assert office.rows("SELECT sum(matches) FROM careers") == [(2,)]
    assert "out of date" in (await office.press(grown, "Confirm")).content
    await office.press(await office.ask("void", match=5), "Void it")
    await office.bring(text)
    assert office.ladder() == ladder


async def test_a_sheet_that_has_grown_brings_back_nothing_voided_erased_or_renamed(club, office):
    await office.bring(RESULTS)
    await office.press(await office.ask("void", match=1), "Void it")
    await office.press(await office.ask(guest="=Gíl"), "Erase the guest")
    await (await club.bot.get_guild(club.guild.id).fetch_member(club.bob.id)).edit(nick="Rob")
    await club.finish(club.carol, club.bob)
    before = office.ladder()
    assert "Rob" in before
    preview = await office.send(RESULTS + "2020-03-01,Bob,Güs,5-0")
    assert "Import 1 result?" in preview.content and "=Gíl" not in preview.content.split("\n\n")[1]
    await office.press(preview, "Confirm")
    assert office.ladder().keys() == before.keys()
    assert office.rows("SELECT name FROM players WHERE name LIKE '%Gíl'") == []
    for _ in range(2):
        await office.undo()
    assert office.rows("SELECT * FROM aliases") == []


async def test_both_exports_rebuild_the_ratings_after_a_link_and_an_undo(club, office):
    await office.bring(RESULTS)
    await office.press(await office.ask(guest="Güs", member=club.carol), "Link them")
    ladder, results = office.ladder(), await office.exported()
    table = await office.ask("leaderboard", inactive=True)
    (file,) = (await office.press(table, "Export CSV")).attachments
    ranking = (await file.read()).decode()
    await office.undo()
    assert office.ladder() == {}
    await office.bring(results)
    assert office.ladder() == ladder
    await office.undo()
    await office.bring(ranking)
    assert {name: s[0] for name, s in office.ladder().items()} == pytest.approx(
        {name: s[0] for name, s in ladder.items()}, abs=0.5
    )


async def test_a_corrected_result_shows_the_ratings_that_count(club, office):
    await office.bring("name,rating\nAlice,1700\nBob,1400")
    event = Event(club)
    await event.create(0, "league", length=5, real_boards=True)
    for member in (club.alice, club.bob):
        await member.click(event.card, label="Join")
    await event.say("start")
    for winner, loser in ((club.alice, club.bob), (club.bob, club.alice)):
        answer = await event.say("result", winner=winner, loser=loser, score="5-3")
    assert f"1400 → {office.ladder()['Bob'][0]:.0f}" in answer.response.content


async def test_a_bad_or_doubtful_row_stops_everything(club, office):
    for username in ("sam1", "sam2"):
        club.join(username, nick="Sam")
    for rows, cause in [("Sam,1500", "Several people"), ("ALICE,1500", "This player is also")]:
        answer = await office.send(LIST + rows)
        assert f"Row 4: {cause}" in answer.content and not labels(answer)
    assert "Save as CSV" in (await office.send("PK\x03\x04")).content
    assert office.rows("SELECT * FROM players") == []
    for verb in ("confirm import", "import undone", "export results", "erase guest", "imports"):
        assert "Manage Server" in refusal(await club.forge(club.bob, f"{verb}:0:0:1"))


async def test_an_import_that_is_cut_short_is_finished_after_a_restart(club, office, monkeypatch):
    bring_in = imports.bring_in

    async def only_the_first(tx, server_id, most):
        if await tx.execute("SELECT 1 FROM matches"):
            raise StorageTrouble("full")
        return await bring_in(tx, server_id, 1)

    monkeypatch.setattr(imports, "bring_in", only_the_first)
    await office.bring(RESULTS)
    assert "still calculating" in (await office.send(RESULTS)).content
    exported = json.loads(await club.features.privacy.export(club.bob.id))
    assert len(exported["results_being_imported"]) == 1
    await club.features.privacy.erase(club.bob.id, 1)
    monkeypatch.setattr(imports, "bring_in", bring_in)
    await club.restart()
    await office.ask()
    assert set(office.ladder()) == {"Alice", "Güs", "=Gíl"}
    assert '"Anonymous (1)","Alice",3,0' in await office.exported()


async def test_a_preview_does_not_bring_back_someone_who_is_erased(club, office):
    preview = await office.send(LIST)
    await club.features.privacy.erase(club.alice.id, 1)
    assert "out of date" in (await office.press(preview, "Confirm")).content


async def test_a_guest_is_linked_to_a_member_or_erased(club, office):
    await office.bring(LIST)
    await office.bring(RESULTS)
    await club.finish(club.carol, club.bob)
    event = Event(club)
    await event.create(0, "league")
    assert "real boards" in refusal(await event.say("add", office.mod, guest="Güs"))
    await event.say("cancel")
    await event.create(0, "league", real_boards=True)
    assert "Manage Server" in refusal(await event.say("add", guest="Güs"))
    assert "new guest" not in refusal(await event.say("add", office.mod, guest="GUS"))
    assert "new guest" in refusal(await event.say("add", office.mod, guest="Walker"))

    wrong = await office.press(await office.ask(guest="Güs", member=club.alice), "Link them")
    assert "cannot be one person" in wrong.content
    await office.press(await office.ask(guest="Güs", member=club.carol), "Link them")
    ladder = office.ladder()
    assert "Güs" not in ladder and ladder["Carol"][1:] == (2, 2)
    assert office.rows(f"SELECT matches FROM careers WHERE player_id = {club.carol.id}") == [(4,)]
    assert [player.name for player in (await event.edition(2)).entrants] == ["Carol", "Walker"]
    assert "already has every result" in (await office.send(RESULTS)).content
    exported = json.loads(await club.features.privacy.export(club.carol.id))
    assert exported["names_in_club_files"][0]["name"] == "Güs"
    assert exported["starting_ratings"][0]["value"] == 1400

    await office.press(await office.ask(guest="=gil"), "Erase the guest")
    del ladder["=Gíl"]
    assert office.ladder() == ladder
    offered = await office.mod.autocomplete(club.channel, "import", "guest", "")
    assert [choice["value"] for choice in offered] == ["Walker"]


@pytest.mark.long
async def test_a_club_moves_in_and_plays_an_evening_and_two_seasons(club, office):
    members = [club.join(f"member{n:02}", nick=f"Peña {n:02}") for n in range(34)]
    guests = [f"Hélène {letter}" for letter in "ABCDEF"]
    names = [f"Peña {n:02}" for n in range(34)] + guests
    rows = "".join(f"{n + 1};{name};{1400 + 7 * n},5;{20 * n}\r\n" for n, name in enumerate(names))
    sheet = f"Rangliste 2024;;;\r\n;;;\r\nPlatz;Name;Wertung;Erfahrung\r\n{rows}".encode("cp1252")
    preview = await office.ask(file=("Rangliste.csv", sheet))
    assert "Members: 34" in preview.content and "this server): 6" in preview.content
    await office.press(preview, "Confirm")
    assert {name: s[0] for name, s in office.ladder().items()} == {
        name: 1400.5 + 7 * n for n, name in enumerate(names)
    }

    event, tournaments = Event(club), club.features.tournaments
    organiser = actor_at(MOD, Place(club.guild.id, club.channel.id))

    async def play(edition, pairing, event_id):
        """Record a match. To save time, only a round's first table and one guest's use Discord."""
        both = [edition.entrants[seed] for seed in pairing.players]
        where = {"round": pairing.round + 1, "table": edition.table_number(pairing)}
        score = (5, 2) if sum(where.values()) % 3 else (4, 5)
        if guests[0] in (player.name for player in both):
            score = "{}-{}".format(*score)
            await event.say("result", office.mod, name=edition.setup.name, score=score, **where)
        elif where["table"] == 1 and not any(player.is_guest for player in both):
            one, other = (club.members[player.id] for player in both)
            asked = await one.slash(club.channel, "result", opponent=other, score="5-3")
            await other.click(asked.response, label="Confirm")
        else:
            ruling = Ruling(score=score, **where)
            await tournaments.scorekeeping.rule(edition.id, ruling, organiser, event_id)

    async def hold(number, name):
        for member, nick in zip(members, names, strict=False):
            await tournaments.entries.join(number, Player(member.id, nick))
        for guest in guests:
            await event.say("add", office.mod, name=name, guest=guest)
        await event.say("start", office.mod, name=name)
        for _ in range(3):
            edition = await event.edition(number)
            assert len(edition.waiting) == 20
            for fixture in edition.waiting:
                await play(edition, edition.pairing(fixture), fixture.id)
            await club.env.settle()
        edition = await event.edition(number)
        assert edition.champion is not None
        return edition

    terms = {"length": 5, "real_boards": True}
    await office.ask("tournament create", name="Evening", format="swiss", rounds=3, **terms)
    await hold(1, "Evening")
    seasons = {"divisions": 10, "starts": "in 1h", "repeat": "weekly"}
    await office.ask("tournament create", name="League", format="league", **seasons, **terms)
    first, second = await hold(2, "League"), await hold(3, "League")

    def divisions(edition):
        return [{p.id for p in edition.entrants[top : top + 4]} for top in range(0, 40, 4)]

    moved = [len(a - b) for a, b in zip(divisions(first), divisions(second), strict=True)]
    assert moved == [1, *[2] * 8, 1]
    ladder = office.ladder()
    assert {name: wins + losses for name, (_, wins, losses) in ladder.items()} == dict.fromkeys(
        names, 9
    )
    assert len((await office.exported()).splitlines()) == 1 + 180
    assert not club.channel.threads
    assert event.said("tell the organiser the score")
