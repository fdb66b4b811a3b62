import io

import pytest
from PIL import Image

from bot.features.tournaments.chat.pictures import season_picture, tournament_picture
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.season import SeasonRow
from bot.features.tournaments.model.state import Decision, Result, System, Tournament

NAMES = ["Ann", "Bob", "🎲", "Ζωή", *(f"A rather long name, number {n}" for n in range(124))]


def started(system, size):
    return progress.advance(Tournament(system, size))


def favourites_win(tournament):
    won = [
        p._replace(result=Result(Decision.PLAYED, p.first, (3, 1))) for p in tournament.undecided
    ]
    return progress.decide(tournament, *won)


def picture(tournament):
    return tournament_picture("Cup", tournament, NAMES[: tournament.size])


@pytest.mark.parametrize("system", [System.KNOCKOUT, System.SWISS])
@pytest.mark.parametrize("size", [2, 63, 128])
def test_any_field_fits_a_phone_and_discords_alt_text(system, size):
    png, alt = picture(started(system, size))
    width, height = Image.open(io.BytesIO(png)).size
    assert width == 960
    assert height < 3.2 * width
    assert len(alt) <= 1024
    assert alt.endswith("…") == (size > 2)


def test_a_bracket_shows_and_tells_each_step():
    steps = [started(System.KNOCKOUT, 3)]
    steps += [favourites_win(steps[0]), favourites_win(favourites_win(steps[0]))]
    assert len({picture(step).png for step in steps}) == 3
    assert [picture(step).alt.splitlines()[1:3] for step in steps] == [
        ["Semi-finals", "Bob plays 🎲."],
        ["Final", "Ann plays Bob."],
        ["Champion: Ann", "1. Ann, 2 points"],
    ]


def test_a_table_is_told_in_order():
    alt = picture(favourites_win(started(System.LEAGUE, 4))).alt
    assert alt.splitlines()[:4] == ["Cup", "Round 2 of 3", "1. Ann, 1 point", "2. Bob, 1 point"]


def test_a_season():
    alt = season_picture("Cup", 2, [SeasonRow(1, 7, 9, 2, 2)], {7: "Ann"}).alt
    assert alt == "Cup\nThe season after 2 tournaments\n1. Ann, 9 points"
