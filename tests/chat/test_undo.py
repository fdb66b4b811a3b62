"""Taking back a move."""

import json

import pytest

from bot.backgammon.notation.files import read_match
from bot.backgammon.rules import Color, Dice, Move, Roll, replay
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import buttons, labels, refusal


async def move(club, player, play):
    await player.slash(club.channel, "move", notation=play)


async def take_back(club, player, opponent):
    await player.send(club.channel, "!undo")
    await opponent.click(club.last(), label="Agree to undo")


async def test_a_move_is_taken_back_and_the_roll_that_was_shown_stays(club, rolls):
    rolls(31, 64, 52)
    start = await club.start(rated=False, length=1)
    assert "Undo my move" not in labels(club.last())
    await move(club, club.alice, "24/20")
    await club.alice.click(club.last(), label="Undo my move")
    assert f"{club.bob.mention}, **Alice** asks to take back `24/20`." in club.last().content
    assert "opponent who has" in refusal(await club.alice.click(club.last(), label="Agree to undo"))
    await club.bob.click(club.last(), label="Agree to undo")
    assert "**Alice** takes back `24/20`.\nThe next roll stays 6-4." in club.last().content

    await club.restart()
    assert (await club.table()).match == start.match
    await move(club, club.alice, "8/5 6/5")
    table = await club.table()
    assert (table.to_act, table.match.game.dice) == (Color.WHITE, Dice(6, 4))
    assert table.clock.color is Color.WHITE
    assert "24/20" not in club.last().content
    await move(club, club.bob, "24/14")
    assert (await club.table()).match.game.dice == Dice(5, 2)
    assert await club.features.records.rolls(club.guild.id, club.bob.id) == {Dice(6, 4): 1}


async def test_whoever_has_seen_their_roll_gets_no_second_chance_to_double(club, rolls):
    rolls(31, 64)
    await club.start(rated=False)
    await move(club, club.alice, "24/20")
    await take_back(club, club.alice, club.bob)
    await move(club, club.alice, "24/23 13/10")
    await club.bob.click(club.last(), label="Roll")
    await take_back(club, club.alice, club.bob)
    await move(club, club.alice, "8/5 6/5")
    assert "Double" not in labels(club.last())
    assert (await club.table()).match.game.dice == Dice(6, 4)


async def test_the_move_stands_if_the_opponent_refuses_or_plays_on(club, rolls):
    rolls(31, 64)
    await club.start(rated=False)
    await move(club, club.alice, "24/20")
    await club.alice.send(club.channel, "!undo")
    await club.bob.send(club.channel, "no")
    assert "does not agree to undo" in club.last().content
    await club.alice.send(club.channel, "!undo")
    assert "just asked" in club.last().content
    await club.bob.slash(club.channel, "roll")
    await club.alice.send(club.channel, "!undo")
    agree = buttons(club.last())[0].custom_id
    await move(club, club.bob, "24/14")
    assert "request to undo is cancelled" in club.last().content
    await club.forge(club.bob, agree)
    assert (await club.table()).match.game.moves == 2


@pytest.mark.parametrize("answer", ["yes", "no", "24/14"])
async def test_a_request_loses_its_buttons_once_it_is_answered_or_overtaken(club, rolls, answer):
    def requests():
        return [each for each in club.channel.history() if "Agree to undo" in labels(each)]

    rolls(31, 64)
    await club.start(rated=False, length=1)
    await move(club, club.alice, "24/20")
    await club.alice.send(club.channel, "!undo")
    await club.carol.send(club.channel, "!score")
    assert requests()
    await club.bob.send(club.channel, f"!{answer}")
    assert not requests()


@pytest.mark.parametrize(
    ("rated", "reason"), [(True, "This game is rated"), (False, "not after a double")]
)
async def test_a_rated_move_or_one_before_a_double_is_final(club, rolls, rated, reason):
    rolls(31)
    await club.start(rated=rated)
    await move(club, club.alice, "24/20")
    assert ("Undo my move" in labels(club.last())) is not rated
    await club.bob.slash(club.channel, "double")
    await club.alice.send(club.channel, "!undo")
    assert reason in club.last().content


async def test_the_dice_verify_and_the_records_hold_only_what_stands(club, rolls):
    await club.start(rated=False, length=1)
    for turns in (3, 2, 4):
        for _ in range(turns):
            await club.take_turn()
        player = club.on_turn(await club.table())
        await take_back(club, player, club.bob if player is club.alice else club.alice)
        assert len((await club.table()).progress.kept_rolls) >= 2
    for _ in range(4):
        await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="match")
    table, result = await club.table(), club.last()

    answer = (await club.carol.click(result, label="Verify dice")).response
    assert "check out: every roll" in answer.content and "NOT" not in answer.content
    thrown = [
        Dice(*roll["dice"]) for roll in json.loads(await answer.attachments[0].read())["rolls"]
    ]
    (game,) = await club.core.matches.games(table)
    assert [action.dice for action in game.actions if isinstance(action, Roll)] == thrown
    assert replay(*game) == table.match
    assert (await club.core.matches.game(table, 0))[0] == game
    export = (await club.carol.click(result, label="Export")).response.attachments[0]
    (exported,) = read_match(await export.read()).games
    assert replay(*exported).game.position == table.match.game.position
    assert sum(isinstance(action, Move) for action in exported.actions) == table.match.game.moves


@needs_bgsage
async def test_the_computer_agrees_and_plays_its_roll_anew(club, rolls):
    rolls(31, 64, 52)
    await club.alice.slash(club.channel, "challenge", opponent=club.computer, length=1)
    await move(club, club.alice, "24/20")
    await club.alice.click(club.last(), label="Undo my move")
    assert "The next rolls stay 6-4, 5-2." in club.last().content
    await move(club, club.alice, "8/5 6/5")
    table = await club.table()
    assert [turn.dice for turn in table.progress.last_turns] == [Dice(3, 1), Dice(6, 4)]
    assert table.match.game.dice == Dice(5, 2)
    assert table.seed.fingerprint not in club.last().content
