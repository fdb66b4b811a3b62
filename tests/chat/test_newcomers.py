"""A newcomer's first challenge and first boards, the friendly game, and the tutor."""

import pytest

from bot.backgammon.engine import why_unavailable
from bot.backgammon.rules import BACKGAMMON, Format
from bot.matches.service.newcomers import GUIDED_MOVES
from tests.chat.club import labels, refusal
from tests.render.scenes import opened

COURSE, MARKS = "Learn in 5 minutes", "What are the marks?"
needs_engine = pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="bgsage is missing")


async def is_guided(club):
    """The picture has a gold band under the home board, exactly when the button is there."""
    board = club.last()
    image = opened(await board.attachments[0].read())
    gold = (252, 200, 64) in (image.getpixel((480, 796)), image.getpixel((96, 796)))
    assert gold == (MARKS in labels(board))
    return gold


async def test_a_challenge_to_a_newcomer_leads_with_the_game_and_offers_the_course(club):
    card = (await club.alice.slash(club.channel, "challenge", opponent=club.bob)).response
    assert card.content.splitlines()[1].startswith("New to backgammon?")
    assert "1/12" in refusal(await club.bob.click(card, label=COURSE))


async def test_someone_who_has_played_here_gets_neither_the_welcome_nor_the_guide(club, rolls):
    await club.finish(club.alice, club.bob)
    card = (await club.carol.slash(club.channel, "challenge", opponent=club.bob)).response
    assert COURSE not in labels(card)
    rolls(13)
    await club.bob.click(card, label="Accept")
    assert not await is_guided(club)
    await club.take_turn()
    assert await is_guided(club), "Carol is new"


async def test_the_guide_explains_the_marks_and_goes_after_the_first_turns(club):
    await club.start(cube=False)
    assert "Dashed ring" in refusal(await club.carol.click(club.last(), label=MARKS))
    while (await club.table()).match.game.moves < GUIDED_MOVES:
        assert await is_guided(club)
        await club.take_turn()
    assert not await is_guided(club)


async def test_a_friendly_game_is_one_unrated_game_with_hints_and_no_cube(club):
    conditions = (await club.start(friendly=True)).conditions
    assert (conditions.rated, conditions.hints) == (False, True)
    assert (conditions.terms.format, conditions.terms.cube) == (Format.SINGLE, False)


@pytest.mark.parametrize("clash", [{"length": 5}, {"rated": True}, {"cube": True}])
async def test_a_friendly_game_cannot_be_made_serious(club, clash):
    asked = await club.alice.slash(club.channel, "challenge", friendly=True, **clash)
    assert "friendly game" in refusal(asked)


@needs_engine
async def test_the_tutor_stops_a_blunder_until_it_is_insisted_on(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "preferences", tutor=True)
    before = await club.start(friendly=True)
    warning = await club.alice.slash(club.channel, "move", notation="8/4")
    assert "`8/4` is a blunder" in refusal(warning)
    assert (await club.table()).version == before.version
    await club.alice.click(warning.response, label="Play it anyway")
    assert (await club.table()).match.game.seen_by(before.to_act).mine[4] == 1


@needs_engine
@pytest.mark.parametrize(
    ("tutor", "friendly", "play"),
    [(True, True, "8/5 6/5"), (False, True, "8/4"), (True, False, "8/4")],
    ids=["a good play", "not asked for", "a rated match"],
)
async def test_the_tutor_keeps_quiet(club, rolls, tutor, friendly, play):
    rolls(31)
    await club.alice.slash(club.channel, "preferences", tutor=tutor)
    await club.start(friendly=friendly)
    await club.alice.slash(club.channel, "move", notation=play)
    assert (await club.table()).match.game.moves == 1
