"""Positions and match files that players bring from other programs."""

from bot.backgammon.rules import Match, Terms
from tests.backgammon.engine.situations import needs_bgsage
from tests.backgammon.notation.files.native import packed, xg_records
from tests.backgammon.notation.files.reading import SAMPLES, read
from tests.chat.club import refusal

XGID = "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:64:2:1:0:7:10"


async def position(club, text):
    return await club.carol.slash(club.channel, "position", id=text)


async def upload(club, name, data):
    return await club.carol.slash(club.channel, "analyze", file=(name, data))


async def test_a_programs_whole_position_text_is_drawn(club):
    diagram = " +13-14-15-16-17-18------19-20-21-22-23-24-+ " * 13
    drawn = (await position(club, f"{XGID} X:Ann O:Bo {diagram}")).response
    assert XGID in drawn.content
    assert drawn.attachments[0].filename == "board.png"


async def test_a_mention_with_an_id_draws_it_whatever_else_it_says(club):
    await club.start()
    before = (await club.table()).match
    me = club.bot.user.mention
    for text in (f"{me} {XGID}", f"{me} double here? {XGID}", f"well, {me}? {XGID}"):
        for player in (club.alice, club.bob):
            seen = club.last().id
            await player.send(club.channel, text.replace(":-1:", "👎"))
            assert club.last().id != seen
            assert XGID in club.last().content
            assert club.last().attachments
    assert (await club.table()).match == before


async def test_two_ids_get_a_question(club):
    other = XGID.replace(":64:", ":21:")
    assert f"`{XGID}` or `{other}`?" in refusal(await position(club, f"{XGID} {other}"))


async def test_an_id_read_as_having_no_cube_says_so(club):
    assert "without the cube" in (await position(club, XGID[:-2] + "0")).response.content
    assert "without the cube" not in (await position(club, XGID)).response.content


@needs_bgsage
async def test_a_hint_finds_the_id_and_says_when_it_has_no_cube(club):
    text = f"{'so what is best here? ' * 12}{XGID[:-2]}0"
    answer = await club.carol.slash(club.channel, "hint", id=text)
    assert "without the cube" in answer.response.content


@needs_bgsage
async def test_native_files_are_analysed_whatever_their_names(club):
    sgf = (SAMPLES / "match.sgf").read_bytes()
    actions = [action for game in read(sgf).games for action in game.actions]
    xg = packed(xg_records(Match.start(Terms(length=5)), actions))
    first = (await upload(club, "a.txt", sgf.ljust(1_100_000))).response.content
    assert "Ann" in first
    assert (await upload(club, "b.dat", xg)).response.content == first
    assert "damaged" in (await upload(club, "c.xg", xg[:-60])).response.content


@needs_bgsage
async def test_an_analysis_says_what_it_left_out(club):
    answer = await upload(club, "live.mat", (SAMPLES / "illegal-play-stood.mat").read_bytes())
    assert "Game 2, row 3, left column" in answer.response.content
    assert "That play is left out." in answer.response.content
