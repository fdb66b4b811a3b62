"""Whatever a player types is understood, and chat is left alone."""

import discord
import pytest

from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import labels, refusal
from tests.chat.test_typing import say

ANY_LANGUAGE = pytest.mark.parametrize("wording", [None])


async def speak(club, language):
    await club.join("Mod", moderator=True).slash(club.channel, "config", language=language)


def ids(club):
    return [message.id for message in club.channel.history()]


async def test_a_challenge_is_answered_in_a_word_by_whoever_is_challenged(club):
    for word, answer in [("refuse", "declines"), ("No.", "declines"), ("accept", "rolled")]:
        await club.alice.slash(club.channel, "challenge", opponent=club.bob)
        card = club.last()
        if word == "refuse":
            for member, chat in [
                (club.carol, "accept"),
                (club.alice, "yes"),
                (club.bob, "accept?"),
            ]:
                assert (await say(club, member, chat)).id == card.id
        assert answer in (await say(club, club.bob, word)).content


async def test_a_yes_counts_only_if_nobody_has_spoken_since_the_question(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "challenge", opponent=club.bob, length=5)
    await say(club, club.bob, "yes")
    await club.alice.slash(club.channel, "resign", what="single")
    await say(club, club.carol, "pizza, anyone?")
    assert labels(await say(club, club.bob, "yes")) == ["Accept"]
    assert not (await club.table()).match.results
    await say(club, club.bob, "refuse")
    assert not (await club.table()).match.game.resignation
    await club.alice.slash(club.channel, "resign", what="gammon")
    await say(club, club.bob, "yes")
    assert (await club.table()).match.results


@ANY_LANGUAGE
async def test_the_servers_language_is_read_beside_english(club, rolls):
    rolls(31, 42, 65)
    await speak(club, "de")
    await club.alice.slash(club.channel, "challenge", opponent=club.bob, length=7)
    await say(club, club.bob, "Annehmen")
    await say(club, club.alice, "８／５ ６／５")
    await speak(club, "ja")
    await say(club, club.bob, "ダブル")
    await speak(club, "fr")
    await say(club, club.alice, "Passen")
    assert not (await club.table()).match.results
    await say(club, club.alice, "Passer")
    assert (await club.table()).match.results


async def test_a_cube_word_gets_the_action_or_the_reason(club, rolls):
    rolls(31, 42, 65, 21, 43)
    await club.start(length=2)
    for word in ("no double", "ｒｏｌｌ", "roll。"):
        await club.take_turn()
        assert "you rolled" in (await say(club, club.on_turn(await club.table()), word)).content
    board = club.last()
    assert "rolled" in (await say(club, club.bob, "roll")).content and club.last().id != board.id
    await club.bob.slash(club.channel, "resign", what="single")
    await club.alice.slash(club.channel, "accept")
    reason = await say(club, club.on_turn(await club.table()), "double")
    assert "Crawford" in reason.content and reason.reference


async def test_a_cube_word_with_a_tone_is_chat(club, rolls):
    rolls(31)
    await club.start(length=7)
    await club.take_turn()
    board = club.last()
    for chat in ("double?", "double!", "double 6", "double...", "~~double~~", "I roll", "roll 😂"):
        assert (await say(club, club.bob, chat)).id == board.id, chat


async def test_moves_as_people_write_them(club, rolls):
    rolls(64, 44)
    await club.start(cube=False)
    assert "4 to play" in (await say(club, club.alice, "24-18")).content
    for text in ("m 24-18 13-9", "２４ー１８ １３ー９", "24 18 13 9"):
        assert labels(await say(club, club.alice, text)) == ["24/18 13/9"]
    await say(club, club.alice, "!24/18 13/9")
    assert "plays 4-4" in (await say(club, club.bob, "24/20(2) 13/9(2) gl")).content


async def test_the_bar_and_off_have_their_names_in_other_languages(club, rolls):
    rolls(31, 61)
    await club.start(cube=False, **club.set_up({25: 1, 13: 2}, {6: 2, 5: 2, 2: 1}))
    assert "bar/22" in (await say(club, club.alice, "barre/22 13/12")).content
    assert "6/off" in (await say(club, club.bob, "6/raus 2/1")).content


async def test_typing_goes_on_from_taps_and_undoes_them(club, rolls):
    rolls(64)
    await club.start(cube=False)
    assert "cannot be taken back" in (await say(club, club.alice, "!undo")).content
    board = await say(club, club.alice, "!score")
    assert board.attachments
    await club.alice.click(board, label="13/7")
    assert "Undo" not in labels(await say(club, club.alice, "undo"))
    await club.alice.click(club.last(), label="24/18")
    assert "plays 6-4: `24/14`" in (await say(club, club.alice, "18/14")).content


async def test_a_rematch_is_typed_even_after_a_restart(club):
    await club.start()
    assert "when this match is over" in (await say(club, club.alice, "!rematch")).content
    await club.bob.slash(club.channel, "resign", what="match")
    await club.restart()
    result = club.last()
    assert (await say(club, club.alice, "verify dice")).id == result.id
    assert "seed" in (await say(club, club.carol, "!Verify dice")).content
    assert "challenges" in (await say(club, club.bob, "!rematch")).content


async def test_other_bots_keep_their_commands(club):
    for text in ("!rematch", "!undo", "!score", "!join", "!next", "!yes", "!play 24/7", "/help"):
        assert await say(club, club.alice, text) is None, text
    assert "three steps" in (await say(club, club.alice, "！help")).content


async def test_what_is_typed_under_the_pointer_reaches_the_thread(club, rolls):
    rolls(31, 31)
    await club.start(club.carol, club.join("Dave"))
    await club.alice.slash(club.channel, "challenge", opponent=club.bob)
    assert "accepts. The match is in <#" in (await say(club, club.bob, "!accept")).content
    for text in ("8/5 6/5", "!move 8/5 6/5"):
        answer = await say(club, club.alice, text)
        assert "You are playing in <#" in answer.content
        assert answer.reference.resolved.content == text
    assert (await say(club, club.bob, "8/5 6/5")).id == answer.id


async def test_a_private_answer_to_a_typed_button_waits_for_its_member(club):
    await say(club, club.alice, "!privacy")
    held = await say(club, club.alice, "!export my data")
    assert labels(held) == ["Show me"] and not held.attachments
    assert "someone else" in refusal(await club.bob.click(held, label="Show me"))
    typed = await say(club, club.alice, "!show me")
    assert typed.content.startswith("You cannot type this one") and not labels(typed)
    assert typed.content.endswith(f"/{held.id}")
    shown = (await club.alice.click(held, label="Show me")).response
    assert shown.ephemeral and shown.attachments and held.id not in ids(club)


@needs_bgsage
async def test_a_typed_show_me_puts_no_private_analysis_in_the_channel(club):
    hidden = club.guild.create_text_channel(
        "hidden",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            **dict.fromkeys(
                (club.alice, club.bob, club.computer),
                discord.PermissionOverwrite(view_channel=True),
            ),
        },
    )
    await club.core.settings.change_config(
        club.guild.id, lambda old: old._replace(auto_review=False)
    )
    table = await club.start(channel=hidden)
    await club.take_turn(hidden)
    await club.bob.slash(hidden, "resign", what="match")
    assert labels(await say(club, club.alice, f"!analyze {table.id}")) == ["Show me"]
    held = await say(club, club.alice, "!show me")
    assert held.content == "My answer is only for you." and not held.attachments


async def test_a_teammate_types_the_buttons_too(club, rolls):
    rolls(31, 42)
    await club.alice.slash(club.channel, "teams", length=5)
    for member, text in [(club.carol, "!join black"), (club.bob, "!Join White")]:
        await say(club, member, text)
    await say(club, club.alice, "!start")
    await club.alice.click(club.last(), label="8/5")
    assert "so far" not in (await say(club, club.carol, "undo")).content
    await club.bob.slash(club.channel, "resign", what="single")
    await say(club, club.carol, "accept")
    assert (await club.table()).match.results


async def test_a_yes_or_no_does_not_answer_ones_own_request(club, rolls):
    rolls(31)
    await club.start()
    request = (await club.alice.slash(club.channel, "pause")).response
    assert (await say(club, club.alice, "no")).id == request.id
    await say(club, club.bob, "agree to pause")
    assert (await club.table()).is_paused


async def test_the_buttons_of_a_private_message_are_typed_by_its_member_alone(club):
    await club.start()
    await club.alice.slash(club.channel, "resign")
    await say(club, club.bob, "!resign the whole match now")
    await club.alice.slash(club.channel, "privacy", action="erase")
    board = club.last()
    assert (await say(club, club.bob, "!erase everything")).id == board.id
    assert "wins the match" in (await say(club, club.alice, "!Resign the whole match")).content


async def test_questions_and_previews_go_once_they_are_overtaken(club, rolls):
    rolls(31)
    await club.start(cube=False)
    await club.alice.slash(club.channel, "preferences", confirm_moves=True)
    first = await say(club, club.alice, "8-5 6-5")
    second = await say(club, club.alice, "13-10 24-23")
    assert first.id not in ids(club) and second.id in ids(club)
    menu = (await club.bob.slash(club.channel, "resign")).response
    preview = await say(club, club.alice, "8/5 6/5")
    assert "plays 3-1" in (await say(club, club.alice, "confirm")).content
    stored = club.env.backend.messages[club.channel.id]
    assert not {second.id, preview.id, menu.id} & stored.keys()


async def test_a_tournament_is_made_joined_and_extended_by_typing(club):
    card = await say(club, club.alice, "!tournament create Friday Cup starts:friday 7pm swiss")
    assert "Friday Cup" in card.content and "Swiss" in card.content and "<t:" in card.content
    assert "It begins" in (await say(club, club.alice, "!tournament extend 2 days")).content
    assert "You have joined **Friday Cup**" in (await say(club, club.bob, "!join")).content
    for typed, name in [("„Cup A“ 5", "Cup A"), ("Swiss Open 2030", "Swiss Open 2030")]:
        assert f"**{name}**" in (await say(club, club.alice, f"!tournament create {typed}")).content
    assert "from 1 to 3" in (await say(club, club.alice, "!tournament create B lives:9")).content


@ANY_LANGUAGE
@pytest.mark.parametrize(
    ("name", "typed"), [("İzmir Kupası", "izmir kupası"), ("Κύπελλο", "ΚΥΠΕΛΛΟ")]
)
async def test_a_name_is_found_whatever_its_capitals(club, name, typed):
    await say(club, club.alice, f"!tournament create {name}")
    await club.alice.send(club.channel, f"!tournament cancel {typed}")
    assert any("✅" in message.content for message in club.channel.history())


@ANY_LANGUAGE
async def test_a_challenge_takes_translated_choices(club):
    await speak(club, "fr")
    await say(club, club.alice, f"!challenge {club.bob.mention} partie unique cube:non １２ｈ")
    conditions = (await club.core.matches.open_in(club.channel.id)).conditions
    assert (conditions.terms.format, conditions.terms.cube) == ("single", False)


async def test_someone_who_could_never_see_the_card_is_not_challenged(club):
    stranger = club.env.create_user("Stranger")
    answer = await club.alice.slash(club.channel, "challenge", opponent=stranger)
    assert "not on this server" in refusal(answer)


async def test_a_direct_message_is_told_where_to_play(club):
    sent = await club.alice.send_dm("hello")
    *_, answer = club.env.backend.messages[sent.channel.id].values()
    assert "only in servers" in answer.content


@pytest.mark.parametrize("words", ["Accept!", "yes!!", "ok"])
async def test_an_answer_that_may_be_chat_gets_the_button(club, words):
    await club.alice.slash(club.channel, "challenge", opponent=club.bob)
    card = club.last()
    for member in (club.alice, club.carol):
        assert (await say(club, member, words)).id == card.id
    offer = await say(club, club.bob, words)
    assert labels(offer) == ["Accept"]
    await club.bob.click(offer, label="Accept")
    board = club.last()
    assert (await say(club, club.on_turn(await club.table()), words)).id == board.id


async def test_the_player_on_turn_gets_a_reason_where_the_board_has_no_button(club, rolls):
    rolls(31)
    await club.start()
    board = club.last()
    for word in ("hint", "undo", "resign"):
        assert (await say(club, club.bob, word)).id == board.id
    assert "hint" in (await say(club, club.alice, "hint")).content
    assert "rated" in (await say(club, club.alice, "undo")).content
    assert "plays 3-1" in (await say(club, club.alice, "8/5 6/5 :)")).content
    await say(club, club.bob, "double")
    doubled = await club.table()
    for word in ("accept", "refuse"):
        assert "double" in (await say(club, club.alice, word)).content.lower()
        assert club.last().reference
    assert labels(await say(club, club.alice, "resign")) == ["Resign the whole match"]
    assert (await club.table()).match == doubled.match


async def test_other_bots_keep_their_commands_beside_a_match(club):
    await club.start()
    board = club.last()
    for text in ("!stop", "!pause", "!resume", "!undo", "!roll 2d6", "!roll for initiative"):
        assert (await say(club, club.carol, text)).id == board.id, text
    for text in ("!roll 2d6", "!roll d20", "!roll 100"):
        assert (await say(club, club.alice, text)).id == board.id, text
    assert (await say(club, club.carol, "!score")).id != board.id


async def test_a_shared_command_points_to_the_writers_thread(club):
    await club.start()
    dave = club.join("Dave")
    await club.carol.slash(club.channel, "challenge", opponent=dave)
    await say(club, dave, "!accept")
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in (await say(club, dave, "!undo")).content
