"""The real process under Discord's rate limits and refusals."""

import asyncio

import pytest
from discord import ApplicationFlags

from bot.backgammon.rules import legal_plays
from tests.loopback import payloads
from tests.loopback.faults import SERVER_ERROR, Fault, Refused
from tests.loopback.knockout import Knockout
from tests.loopback.server import until
from tests.moves import typed


@pytest.fixture
async def pair(discord, launch, seat):
    discord.gateway.flags = ApplicationFlags(gateway_message_content=True)
    pair = seat()
    await launch().ready()
    await pair.begin()
    await until(pair.has_its_board)
    return pair


async def type_move(discord, pair):
    play, version = pair.play(), pair.version
    await discord.say(pair.channel, pair.on_turn, f"!move {play}")
    await until(lambda: pair.look() or pair.version > version)


def with_no_hit(game):
    """Return a play that keeps the opponent off the bar, so that their roll leaves a choice."""
    plays = legal_plays(game.position, game.dice)
    return typed(game, min(plays, key=lambda play: sum(step.hit for step in play.steps)).steps)


def boards(discord, pair):
    messages = discord.channels.messages.values()
    return [shown for shown in messages if shown.channel == pair.channel and shown.board]


async def test_each_board_arrives_once_through_any_rate_limit(discord, pair):
    async def arrives_once():
        await until(lambda: pair.has_its_board() and len(boards(discord, pair)) == 1)

    # The post must still be asleep on the global limit when it gives way to the answer.
    sends = discord.faults.calls["send"]
    discord.faults.inject("send", Fault(429, retry_after=2.5, is_global=True))
    await type_move(discord, pair)
    await until(lambda: discord.faults.calls["send"] > sends)
    await (await discord.slash(pair.channel, pair.on_turn, "board"))
    await type_move(discord, pair)
    await arrives_once()

    discord.faults.inject("send", *[Fault(429, retry_after=0.2)] * 2)
    await type_move(discord, pair)
    await arrives_once()

    # discord.py sleeps until the bucket fills before it returns this post's answer.
    await until(lambda: not discord.in_flight)
    discord.limits.leave("send", pair.channel, requests=1, seconds=300)
    await type_move(discord, pair)
    await arrives_once()

    # With no post left, the board is edited where it stands.
    board, sends = pair.board, discord.faults.calls["send"]
    await type_move(discord, pair)
    await arrives_once()
    assert (pair.board.id, discord.faults.calls["send"]) == (board.id, sends)

    # A post that has to wait for the bucket gives way to an answer, which no limit applies to.
    discord.faults.inject("edit", Fault(400, 30046))
    await type_move(discord, pair)
    await (await discord.slash(pair.channel, pair.on_turn, "board"))
    await arrives_once()


async def test_a_board_waits_for_whichever_limit_ends_first(discord, pair):
    pair.play_in = with_no_hit
    for _ in range(2):  # after which neither player needs a ping
        await pair.step()
    await until(lambda: not discord.in_flight)
    discord.limits.leave("send", pair.channel, requests=1, seconds=300)
    discord.limits.leave("edit", pair.channel, requests=1, seconds=2)
    boards = []
    for _ in range(6):  # into the last edits of the next window, with the board still in sight
        old = pair.board.board
        await type_move(discord, pair)
        await until(lambda old=old: pair.board.board != old and pair.has_its_board())
        boards.append(pair.board.id)
    assert len(set(boards)) == 1
    assert not discord.limits.refused["send"]


async def test_an_edit_that_gives_way_while_it_waits_is_never_sent(discord, pair):
    pair.play_in = with_no_hit
    for _ in range(2):
        await pair.step()
    await until(lambda: not discord.in_flight)
    discord.limits.leave("send", pair.channel, requests=1, seconds=300)
    discord.limits.leave("edit", pair.channel, requests=1, seconds=3)
    for _ in range(2):
        old = pair.board.board
        await type_move(discord, pair)
        await until(lambda old=old: pair.board.board != old and pair.has_its_board())
    await type_move(discord, pair)
    await (await discord.slash(pair.channel, pair.on_turn, "board"))
    edits = discord.faults.calls["edit"]
    await asyncio.sleep(2.5)  # past the end of the limit
    assert discord.faults.calls["edit"] == edits
    assert pair.has_its_board()


async def test_a_board_that_chat_has_pushed_out_of_sight_is_not_edited(discord, pair):
    for _ in range(2):  # after which neither player needs a ping
        await pair.step()
    await until(lambda: not discord.in_flight)
    discord.limits.leave("send", pair.channel, requests=1, seconds=2)
    await type_move(discord, pair)
    await until(pair.has_its_board)
    buried = pair.board
    for _ in range(6):
        await discord.say(pair.channel, payloads.Person(99), "hello")
    await type_move(discord, pair)
    await until(pair.has_its_board)
    assert pair.board.id > buried.id


async def test_an_edit_that_is_sent_again_leaves_no_earlier_board_live(
    discord, launch, seat, monkeypatch
):
    discord.gateway.flags = ApplicationFlags(gateway_message_content=True)
    pair = seat(cube=True)
    pair.play_in = with_no_hit
    await launch().ready()
    await pair.begin()
    for _ in range(4):  # a move and a roll each, after which neither player needs a ping
        await pair.step()
    await until(lambda: not discord.in_flight)
    discord.limits.leave("send", pair.channel, requests=1, seconds=300)
    await type_move(discord, pair)
    await until(pair.has_its_board)
    await pair.step()
    show, edits = discord.channels.show, []

    def show_and_fail_once(*arguments):
        edits.append(show(*arguments))
        if len(edits) == 1:
            raise Refused(SERVER_ERROR)
        return edits[-1]

    # Discord makes the edit but reports a fault, so discord.py sends it again after the roll.
    monkeypatch.setattr(discord.channels, "show", show_and_fail_once)
    await type_move(discord, pair)
    await until(pair.has_its_board)
    with discord.faults.holding("edit"):
        assert (await pair.step()).id == edits[0].id
    await until(lambda: sum("Roll" in each.buttons for each in edits) == 2)
    await until(pair.has_its_board)


async def test_the_next_board_goes_ahead_of_answers_to_a_flood(discord, pair):
    pair.look()
    waiting, sends = pair.players[pair.match.to_act.opponent], discord.faults.calls["send"]
    discord.limits.leave("send", pair.channel, requests=3, seconds=300)
    for text in ("!help", "!roll", "!board", "!rules", "!roll", "!board"):
        await discord.say(pair.channel, waiting, text)
    await until(lambda: discord.faults.calls["send"] >= sends + 2)
    await type_move(discord, pair)
    await until(pair.has_its_board)
    assert not discord.limits.refused["send"]


async def test_where_uploads_are_refused_boards_come_as_text_and_status_says_so(
    discord, launch, seat
):
    discord.gateway.flags = ApplicationFlags(gateway_message_content=True)
    moderator = payloads.Person(99, moderator=True)
    answered, posted = seat(server=1), seat(server=2)
    discord.rest.no_uploads.add(answered.channel.server_id)
    await launch().ready()
    await answered.begin()
    await posted.begin()
    discord.rest.no_uploads.add(posted.channel.server_id)
    await type_move(discord, posted)
    for pair in (answered, posted):
        await until(pair.has_its_board)
        assert "```" in pair.board.text and not pair.board.has_file
        status = await (await discord.slash(pair.channel, moderator, "status"))
        assert "❌ Show boards as pictures\n-# Discord does not let me upload" in status.text


async def test_a_hidden_channels_match_is_listed_and_goes_on(discord, launch, seat, onlooker):
    pair, other = seat(), discord.add_channel()
    await launch().ready()
    await pair.begin()
    await discord.hide(pair.channel)
    (notice,) = await until(lambda: discord.channels.history[other])
    assert "<@" not in notice.text
    listed = await (await discord.slash(other, pair.players[0], "matches"))
    assert "`/resume` to continue it" in listed.text
    exported = await (await discord.slash(other, pair.players[0], "export", match=pair.match_id))
    assert exported.has_file and exported.private, exported.text

    await discord.reveal(pair.channel)
    await until(lambda: not onlooker.rows("SELECT 1 FROM stranded") and pair.has_its_board())
    await pair.step()


async def test_threads_open_at_once_in_an_announcement_channel_whatever_their_names(
    discord, launch, tmp_path
):
    """The stand-in's bucket for threads lasts 300 s, and has 49 left after the first."""
    knockout = Knockout(discord, tmp_path, 8, payloads.ANNOUNCEMENTS)
    await launch().ready()
    await knockout.fill()
    discord.rest.blocked_words.add("100")
    await knockout.start()
    await until(lambda: sum(bool(knockout.said("**Ready**", t)) for t in knockout.threads) == 4)
    knockout.onlooker.look_away()
    names = [thread["name"] for thread in discord.channels.threads.values()]
    assert (len(names), names.count("Backgammon match")) == (4, 1)
