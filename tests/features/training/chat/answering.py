"""What the tests of drills, puzzles and votes all do."""

import json

from tests.chat.club import labels

START = "XGID=-b----E-C---eE---c-e----B-"
OPENING_31 = f"{START}:0:0:1:31:0:0:0:5:10"


async def reach_bobs_double(club, rolls):
    rolls(31, 31, 42)
    await club.start(length=5)
    for member, text in [
        (club.alice, "!move 13/9"),
        (club.bob, "!roll"),
        (club.bob, "!move 6/2"),
        (club.alice, "!roll"),
        (club.alice, "!move 8/4 6/4"),
    ]:
        await member.send(club.channel, text)


async def short_match(club, rolls):
    """Alice blunders once, with 13/9. Bob does with 6/2, and then with a double."""
    await reach_bobs_double(club, rolls)
    await club.bob.slash(club.channel, "double")
    await club.alice.slash(club.channel, "take")
    await club.bob.slash(club.channel, "resign", what="match")
    await club.carol.slash(club.channel, "analyze")


async def tap(member, question, *taps):
    """Taps those buttons, and confirms."""
    for label in (*taps, "Confirm"):
        await member.click(question, label=label)
    assert "Confirm" not in labels(question)
    return question


async def exported(club, member):
    return json.loads(await club.features.privacy.export(member.id))
