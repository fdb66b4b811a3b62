"""Tap to move."""

import pytest

from bot.backgammon.rules import Phase
from bot.chat.views.taps import notation_note
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import labels, refusal


def steps_on(message):
    return [label for label in labels(message) if "/" in label]


async def tap(club, member, *wanted):
    for label in wanted:
        await member.click(club.last(), label=label)


@pytest.mark.long
async def test_a_whole_match_by_taps_leaves_only_its_card_and_final_positions(club):
    pings = []
    card = await club.alice.slash(club.channel, "challenge", variant="hypergammon", length=7)
    await club.bob.click(card.response, label="Accept")
    while (table := await club.table()).is_open:
        player, game, offered = club.on_turn(table), table.match.game, labels(club.last())
        pings += [(club.last().id, each) for each in club.pinged(club.last())]
        if "Confirm" in offered:
            await tap(club, player, "Confirm")
        elif game.phase is Phase.TO_MOVE:
            await tap(club, player, club.random.choice(steps_on(club.last())))
        else:
            wanted = {"Take", "Double" if game.moves > 4 and game.cube.value == 1 else "Roll"}
            await tap(club, player, wanted.intersection(offered).pop())
    assert len(set(pings)) == 1
    card, *games = club.channel.history()
    assert table.seed.fingerprint in card.content
    assert len(games) == len(table.match.results) > 1
    assert all(game.attachments and " wins " in game.content for game in games)
    assert [bool(game.components) for game in games] == [False] * (len(games) - 1) + [True]


async def test_a_play_is_built_on_the_board_itself_and_can_be_undone(club, rolls):
    rolls(31)
    table = await club.start()
    board = club.last()
    start = await board.attachments[0].read()

    await tap(club, club.alice, "8/5")
    assert await club.last().attachments[0].read() != start
    assert labels(club.last()) == ["24/23", "8/7", "6/5", "5/4", "Undo"]
    await tap(club, club.alice, "Undo")
    assert await club.last().attachments[0].read() == start

    await tap(club, club.alice, "6/5")
    await club.restart()
    await tap(club, club.alice, "8/5")
    assert (await club.table()).version == table.version
    assert club.last().id == board.id
    await tap(club, club.alice, "Confirm")
    assert "**Alice** plays 3-1: `8/5 6/5`" in club.last().content
    assert club.count() == 2


async def test_without_confirming_the_last_tap_makes_the_play(club, rolls):
    rolls(65)
    await club.alice.slash(club.channel, "preferences", confirm_taps=False)
    await club.start()
    await tap(club, club.alice, "24/13")
    assert "**Alice** plays 6-5: `24/13`" in club.last().content


async def test_the_bot_rolls_for_a_player_until_they_say_otherwise(club, rolls):
    rolls(31, 42, 65, 21, 43, 52)
    await club.start(length=7)
    await club.take_turn()
    assert "not your turn" in refusal(
        await club.alice.click(club.last(), label="Always roll, never double")
    )
    await tap(club, club.bob, "Always roll, never double")
    assert "`/roll always:False` to stop this" in club.last().content
    await club.restart()
    for _ in range(3):
        await club.take_turn()
    assert f"{club.bob.mention}, you rolled 2-1" in club.last().content
    await tap(club, club.bob, "Stop rolling for me")
    assert "already" in refusal(await club.bob.slash(club.channel, "roll", always=False))
    for _ in range(3):
        await club.take_turn()
    assert f"{club.bob.mention}, roll, or double" in club.last().content


async def test_the_fullest_board_still_has_every_button(club, rolls):
    rolls(21)
    await club.start(**club.set_up(dict.fromkeys(range(6, 21), 1), {2: 15}))
    await club.bob.slash(club.channel, "pause")
    await club.alice.slash(club.channel, "board")
    assert {"20/18", "6/4", "Play the 1 first", "Agree to pause"} <= set(labels(club.last()))


async def test_a_step_shows_its_die_and_a_newcomer_is_told_what_a_pair_means(club, rolls):
    def dice_shown():
        rows = club.last().components
        return {b.label: b.emoji and b.emoji.name for row in rows for b in row.children}

    rolls(31, 33)
    await club.start(length=1)
    shown = dice_shown()
    assert (shown["8/5"], shown["6/5"], shown["24/20"]) == ("3️⃣", "1️⃣", None)
    assert "good opening move" not in club.last().content
    await club.alice.send(club.channel, "8/5 6/5")
    assert "`24/21(2)` moves 2 checkers the same way." in club.last().content


async def test_a_pair_is_explained_however_late_in_a_first_match_it_comes(club, rolls):
    rolls(31)
    await club.start()
    await club.alice.slash(club.channel, "resign", what="single")
    rolls(31, 33)
    await club.bob.slash(club.channel, "accept")
    await club.alice.send(club.channel, "8/5 6/5")
    await club.bob.slash(club.channel, "roll")
    assert "`24/21(2)` moves 2 checkers the same way." in club.last().content


def test_a_hit_on_the_way_is_explained_and_a_plain_hit_is_not():
    assert notation_note(["13/9*", "13/9*/4"]) == (
        "`13/9*/4` is one checker that hits on point 9 and moves on."
    )
    assert notation_note(["13/9* 8/4", "bar/20"]) is None


async def test_with_too_many_steps_the_dice_take_turns(club, rolls):
    rolls(21)
    await club.start(**club.set_up(dict.fromkeys(range(6, 21), 1), {2: 15}))
    assert "20/18" in labels(club.last())
    await tap(club, club.alice, "Play the 1 first")
    assert steps_on(club.last())[0] == "20/19"


async def test_a_draft_goes_stale_when_the_move_is_typed(club, rolls):
    rolls(31)
    table = await club.start()
    await club.alice.slash(club.channel, "move", notation="24/20")
    stale = await club.forge(club.alice, f"step:{table.id}:{table.version}:i3")
    assert "out of date" in refusal(stale)


async def test_a_forged_draft_cannot_break_the_rules(club, rolls):
    rolls(31)
    table = await club.start()
    for code in ("i3", "n1n3", "i3g1g1", "i6g1", "", "é"):
        refusal(await club.forge(club.alice, f"play:{table.id}:{table.version}:{code}"))
    assert (await club.table()).version == table.version


async def test_a_newcomers_first_boards_show_the_way_and_explain_their_marks(club, rolls):
    async def first_board():
        rolls(31)
        await club.start(length=1)
        return club.last(), await club.last().attachments[0].read()

    board, guided = await first_board()
    assert (await club.alice.click(board, label="What are the marks?")).response.ephemeral
    await club.bob.slash(club.channel, "resign", what="match")
    board, plain = await first_board()
    assert "What are the marks?" not in labels(board) and plain != guided


@needs_bgsage
async def test_the_tutor_stops_a_blunder_once_whether_tapped_or_typed(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "preferences", tutor=True)
    table = await club.start(friendly=True)
    await tap(club, club.alice, "6/3", "3/2")
    warning = (await club.alice.click(club.last(), label="Confirm")).response
    assert warning.ephemeral and "is a blunder" in warning.content
    await club.alice.send(club.channel, "6/2")
    assert "is a blunder" in club.last().content
    assert (await club.table()).version == table.version
    await club.alice.click(warning, label="Play it anyway")
    assert "**Alice** plays 3-1: `6/2`" in club.last().content
    assert not any(message.flags.ephemeral for message in club.channel.history())
