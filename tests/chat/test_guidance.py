"""Help, the rules, preferences, and what the bot does without a permission."""

import re

import discord
import pytest

from bot.narration.lessons import LESSONS
from bot.render import THEMES
from tests.chat.club import labels, refusal


async def test_the_example_in_help_is_a_move_that_works(club, rolls):
    text = refusal(await club.alice.slash(club.channel, "help"))
    assert "With a 3-1, `/move 8/5 6/5`" in text
    rolls(31)
    await club.start()
    await club.alice.send(club.channel, "!move 8/5 6/5")
    assert "plays 3-1" in club.last().content


@pytest.mark.parametrize("settings", [{"HOST_CONTACT": "ann@example.org"}])
async def test_help_names_the_host_and_its_pages_describe_the_commands(club):
    page = (await club.alice.slash(club.channel, "help")).response
    assert "ann@example.org" in page.content
    await club.alice.click(page, label="Manage a match")
    assert "`/withdraw` Take back your challenge" in page.content


async def test_help_covers_every_command(club):
    page, described = (await club.alice.slash(club.channel, "help")).response, set()
    for label in labels(page)[2:]:
        await club.alice.click(page, label=label)
        described.update(re.findall(r"^`/(.+?)` ", page.content, re.MULTILINE))
    assert described == club.bot.routes.commands.keys() - {"help"}


async def test_typed_help_opens_the_page_of_a_command(club):
    await club.alice.send(club.channel, "!help /replay")
    assert club.last().content.startswith("**See results**")
    await club.alice.send(club.channel, "!help tournament create")
    assert club.last().content.startswith("**Run a club**")


async def test_the_first_board_gives_an_example_that_is_legal(club):
    table = await club.start(rated=False)
    example = club.last().content.split("A good opening move is `")[1].split("`")[0]
    await club.on_turn(table).send(club.channel, f"/move {example}")
    assert f"`{example}`" in club.last().content


async def test_a_bare_mention_gets_help(club):
    await club.alice.send(club.channel, club.bot.user.mention)
    assert "three steps" in club.last().content
    await club.alice.send(club.channel, f"{club.bot.user.mention} dance")
    assert "three steps" in club.last().content


async def test_every_topic_has_a_lesson_with_a_picture(club):
    for topic, lesson in LESSONS.items():
        page = (await club.alice.slash(club.channel, "rules", topic=topic)).response
        assert lesson.text in page.content
        assert page.attachments
    first = labels(page)[0]
    await club.alice.click(page, label=first)
    assert page.content.startswith(f"**{first}**")
    for words, title in [
        ("bearing off", "Bearing"),
        ("doubling", "cube"),
        ("the Jacoby rule", "Jacoby"),
        ("beaver", "cube"),
        ("", "Moving"),
        ("chess", "no page on that"),
    ]:
        await club.alice.send(club.channel, f"!rules {words}")
        assert title in club.last().content.splitlines()[0]


async def test_a_typed_option_that_cannot_be_read_says_what_would_do(club):
    await club.alice.send(club.channel, "!stats bob")
    assert "`player:@…` `variant:backgammon/" in club.last().content


async def test_the_board_is_drawn_in_the_style_of_whoever_must_act(club, rolls):
    rolls(31)
    await club.start()

    async def board():
        return await (await club.carol.slash(club.channel, "board")).response.attachments[0].read()

    pictures = {await board()}
    await club.bob.slash(club.channel, "preferences", theme=list(THEMES)[1], home="right")
    assert await board() in pictures
    for theme in THEMES:
        await club.alice.slash(club.channel, "preferences", theme=theme)
        pictures.add(await board())
    await club.alice.send(club.channel, "!preferences home left")
    await club.restart()
    pictures.add(await board())
    assert len(pictures) == len(THEMES) + 1 >= 4


async def test_pings_can_be_switched_off(club, rolls):
    rolls(31)
    await club.alice.send(club.channel, "!preferences pings off")
    await club.start()
    assert club.alice.mention in club.last().content
    assert club.pinged(club.last()) == []


async def test_the_alt_text_gives_the_position_and_the_dice(club, rolls):
    rolls(31)
    await club.start()
    alt = club.last().attachments[0].description
    assert all(words in alt for words in ("2 on 24", "5 on 13", "3 on 8", "5 on 6", "to play 3-1"))


@pytest.mark.parametrize("typed", [False, True])
async def test_without_attach_files_the_board_is_text(club, rolls, typed):
    denied = {club.guild.me: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("bare", overwrites=denied)
    rolls(31)
    await club.start(channel=channel)
    if typed:
        await club.alice.send(channel, "8/5 6/5")
    else:
        await club.alice.slash(channel, "move", notation="8/5 6/5")
    board = club.last(channel)
    assert "```" in board.content
    assert "Attach Files" in board.content
    assert "Attach Files" in refusal(await club.bob.slash(channel, "export"))
    await club.bob.slash(channel, "resign", what="match")
    for name in ("stats", "rules", "verify", "replay", "preferences"):
        assert "Attach Files" in (await club.bob.slash(channel, name)).response.content
    assert not any(message.attachments for message in channel.history())
