import pytest

from bot.backgammon.engine import score_card
from bot.backgammon.notation import write_xgid
from bot.backgammon.notation.moves import write_joined
from bot.backgammon.race import Race
from bot.backgammon.rules import ROLLS, Dice, Malformed, Position
from bot.features.coach.model.lookups import EquityTable, Opening, RaceCount, Score, read_lookup
from tests.backgammon.engine.situations import START, needs_bgsage, situation
from tests.chat.club import refusal

RACE = "XGID=---BCCDC----------ccccc---:0:0:1:00:0:0:0:0:10"
OWN_GAME = "a game that you are playing against a person"


async def ask(club, member, question):
    return await member.slash(club.channel, "lookup", question=question)


@pytest.mark.parametrize(
    ("text", "lookup"),
    [
        ("2-away 4-away", Score((2, 4))),
        ("2a4a", Score((2, 4))),
        ("-2 -4", Score((2, 4))),
        ("5-3 to 7", Score((2, 4))),
        ("1 away, 4 away post-Crawford", Score((1, 4), True)),
        ("What is the take point at 3-away 5-away?", Score((3, 5))),
        ("match equity 2a 4a", Score((2, 4))),
        ("how do I play 62", Opening(Dice(6, 2))),
        ("pip count", RaceCount()),
        ("DMP", Score((1, 1))),
        ("Match equity table", EquityTable()),
        ("62", Opening(Dice(6, 2))),
        ("３１ ４４", Opening(Dice(3, 1), Dice(4, 4))),
        ("race", RaceCount()),
        ("race 70 76", RaceCount(Race((70, 76)))),
    ],
)
def test_a_question_is_read(text, lookup):
    assert read_lookup(text) == lookup


@pytest.mark.parametrize(
    "text", ["", "why", "71", "33", "0-away 3-away", "99a 2a", "7-3 to 7", "3a 4a pc", "race 0 9"]
)
def test_nonsense_is_refused(text):
    with pytest.raises(Malformed):
        read_lookup(text)


@pytest.mark.parametrize(
    ("text", "play"),
    [("31P 43", "8/5 6/5"), ("21$-43", "13/11 6/5"), ("3-4 z, 4-3", "24/21 13/9")],
)
def test_a_letter_names_the_first_play(text, play):
    opening = read_lookup(text)
    assert (write_joined(opening.play.steps), opening.reply) == (play, Dice(4, 3))


@pytest.mark.parametrize("roll", [roll for roll in ROLLS if not roll.is_double], ids=str)
def test_an_unknown_letter_is_answered_with_those_of_the_roll(roll):
    with pytest.raises(Malformed, match=f"these plays: `{roll}[PSR]`"):
        read_lookup(f"{roll}Q 43")


def test_the_figures_of_a_score_are_those_in_the_books():
    leader, trailer = score_card(2, 4), score_card(4, 2)
    assert leader.match_equity == pytest.approx(0.669, abs=0.001)
    assert leader.dead_take_points == pytest.approx({2: 0.199, 4: 0.5}, abs=0.001)
    assert (leader.gammon_values[2], trailer.gammon_values[2]) == pytest.approx((0, 1), abs=0.02)
    assert not score_card(4, 1).dead_take_points  # the Crawford game has no cube


def test_the_keith_count_adds_for_stacks_gaps_and_the_roll():
    race = Race.of(Position.of({1: 3, 2: 2, 3: 5, 6: 1}, {4: 2, 5: 2, 6: 2}))
    assert (race.pips, race.keith) == ((28, 30), (42, 30))
    assert Race.of(START) is None


@pytest.mark.parametrize(
    ("theirs", "verdict"),
    [
        (75, (False, False, True)),
        (76, (True, False, True)),
        (78, (True,) * 3),
        (79, (True, True, False)),
    ],
)
def test_the_keith_verdicts(theirs, verdict):
    race = Race((70, theirs))
    assert (race.is_double, race.is_redouble, race.is_take) == verdict


def test_each_answer_is_advice_only_in_a_game_that_it_bears_on():
    race = situation(Position.of({6: 2}, {6: 2}))
    assert RaceCount().advises(race) and not RaceCount().advises(situation())
    assert Score((4, 2)).advises(situation(away=(3, 5)))
    assert not Score((7, 7)).advises(situation(away=(3, 5)))
    assert not EquityTable().advises(race)


async def test_a_score_the_table_and_a_race_are_answered_in_private(club):
    score = (await ask(club, club.alice, "2-away 4-away")).response
    assert score.ephemeral and "Match equity    66.9%    33.1%" in score.content
    table = (await ask(club, club.alice, "table")).response
    assert table.attachments[0].filename == "match-equity.png"
    race = (await ask(club, club.alice, "race 70 76")).response
    assert "double and take, but no redouble" in race.content
    assert "no race to count" in refusal(await ask(club, club.alice, "race"))


@needs_bgsage
async def test_an_opening_and_its_reply(club):
    assert "1. 8/5 6/5" in (await ask(club, club.alice, "31")).response.content
    reply = (await ask(club, club.alice, "31 42")).response.content
    assert "played `8/5 6/5`" in reply and "1. 8/4 6/4" in reply
    assert "played `24/16`" in (await ask(club, club.alice, "62R 43")).response.content


@needs_bgsage
async def test_a_cube_page_in_a_race_has_the_counts(club):
    page = (await club.alice.slash(club.channel, "hint", id=RACE)).response.content
    assert "Black              78       89\nWhite              75       75" in page


@pytest.mark.parametrize("question", ["5-away 5-away", "2-away 4-away", "table", "31"])
async def test_a_player_gets_no_help_against_a_person(club, rolls, question):
    rolls(31)
    await club.start(length=5)
    assert OWN_GAME in refusal(await ask(club, club.alice, question))
    assert OWN_GAME in refusal(await ask(club, club.bob, question))


async def test_a_spectator_is_answered_only_in_private(club, rolls):
    rolls(31)
    await club.start(length=5)
    assert "Match equity" in (await ask(club, club.carol, "5a 5a")).response.content
    await club.carol.send(club.channel, "!lookup 5a 5a")
    assert "could help the players here" in club.channel.last_message.content


async def test_a_game_with_hints_allows_a_lookup(club, rolls):
    rolls(31)
    await club.start(length=5, hints=True)
    assert "Match equity" in (await ask(club, club.alice, "5a 5a")).response.content


@needs_bgsage
async def test_another_server_gives_a_player_no_help_either(club, rolls):
    rolls(31, 31, 42)
    await club.start(length=5)
    await club.alice.send(club.channel, "!move 13/9")
    await club.bob.send(club.channel, "!roll")
    await club.bob.send(club.channel, "!move 6/2")
    board = write_xgid((await club.table()).match)
    other = club.env.create_guild()
    there, alice = other.create_text_channel("study"), other.add_member(club.alice.user)
    assert OWN_GAME in refusal(await alice.slash(there, "lookup", question="5a 5a"))
    assert "playing that position" in refusal(await alice.slash(there, "hint", id=board))
    await alice.send(there, f"!hint {board}")
    assert "playing that position" in there.last_message.content
    stranger = club.join("Dave", guild=other)
    assert "No double" in (await stranger.slash(there, "hint", id=board)).response.content
