"""Tap to move."""

from bot.rules import Phase
from tests.chat.club import labels, refusal


async def open_draft(club, member):
    return (await member.click(club.last(), label="Tap to move")).response


async def test_a_whole_match_by_taps_alone(club):
    card = await club.alice.slash(club.channel, "challenge", variant="hypergammon", length=2)
    await club.bob.click(card.response, label="Accept")
    while (table := await club.table()).is_open:
        player, game = club.on_turn(table), table.match.game
        if game.phase is Phase.TO_MOVE:
            draft = await open_draft(club, player)
            while "Confirm" not in labels(draft):
                steps = [label for label in labels(draft) if "/" in label]
                await player.click(draft, label=club.random.choice(steps))
            await player.click(draft, label="Confirm")
        else:
            wanted = {"Take", "Double" if game.moves > 10 else "Roll"}
            await player.click(club.last(), label=wanted.intersection(labels(club.last())).pop())
        assert (await club.table()).version > table.version
    assert "wins the match" in club.last().content


async def test_a_draft_is_private_changes_the_picture_and_can_be_undone(club, rolls):
    rolls(31)
    table = await club.start()
    draft = await open_draft(club, club.alice)
    assert draft.ephemeral
    assert labels(draft) == ["24/21", "13/10", "8/5", "6/3", "24/23", "8/7", "6/5"]
    start = await draft.attachments[0].read()

    await club.alice.click(draft, label="8/5")
    assert await draft.attachments[0].read() != start
    assert labels(draft) == ["24/23", "8/7", "6/5", "5/4", "Undo"]
    await club.alice.click(draft, label="Undo")
    assert await draft.attachments[0].read() == start

    await club.alice.click(draft, label="6/5")
    await club.restart()
    await club.alice.click(draft, label="8/5")
    assert (await club.table()).version == table.version
    await club.alice.click(draft, label="Confirm")
    assert (draft.content, labels(draft)) == ("You played `8/5 6/5`.", [])
    assert club.pinged(club.last()) == [club.bob.id]


async def test_only_steps_that_lead_to_a_legal_play_are_offered(club, rolls):
    rolls(61)
    await club.alice.slash(club.channel, "preferences", play_forced=False)
    # After 3/2 the 6 could not be played, and both dice must be.
    await club.start(**club.set_up({24: 1, 3: 14}, {7: 2, 6: 13}))
    assert labels(await open_draft(club, club.alice)) == ["24/23"]


async def test_with_too_many_steps_the_dice_take_turns(club, rolls):
    rolls(21)
    await club.start(**club.set_up(dict.fromkeys(range(6, 21), 1), {2: 15}))
    draft = await open_draft(club, club.alice)
    assert "20/18" in labels(draft)
    await club.alice.click(draft, label="Play the 1 first")
    assert "20/19" in labels(draft)
    assert len(labels(draft)) == 16


async def test_a_draft_goes_stale_when_the_move_is_typed(club, rolls):
    rolls(31)
    await club.start()
    draft = await open_draft(club, club.alice)
    await club.alice.slash(club.channel, "move", notation="24/20")
    assert "out of date" in refusal(await club.alice.click(draft, label="8/5"))


async def test_a_forged_draft_cannot_break_the_rules(club, rolls):
    rolls(31)
    table = await club.start()
    for code in ("i3", "n1n3", "i3g1g1", "i6g1", "", "é"):
        refusal(await club.forge(club.alice, f"play:{table.id}:{table.version}:{code}"))
    assert (await club.table()).version == table.version
