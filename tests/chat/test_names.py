"""Names stay text, and every message stays within Discord's limits whatever they are."""

import discord
import pytest

from bot.chat.framework.markup import plain
from tests.chat.club import DAY

HOSTILE = [
    "**b** _i_ ~~s~~ ||x|| `c` ```",
    "@everyone @here <@1> <@&2> <#3>",
    "＠" + "Ｗ" * 31,
    "שלום עולם \u202e مرحبا",
    "🎲" * 32,
    "\\" * 32,
]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a_b*c", r"a\_b\*c"),
        ("[x](https://a.b)", "\\[x\\](https:\u200b//a.b)"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("# big\nname", r"\# big name"),
        ("\u202eabc", "abc"),
        ("שלום", "\u2068שלום\u2069"),
        ("Zoë O'Neil Jr.", "Zoë O'Neil Jr."),
    ],
)
def test_a_name_is_shown_as_it_is(name, shown):
    assert plain(name) == shown


@pytest.mark.parametrize("name", HOSTILE)
async def test_hostile_names_in_every_kind_of_message(club, rolls, name):
    one, two = club.join("one", nick=name), club.join("two", nick=name[::-1])
    rolls(31)
    await club.start(one, two, length=25)
    await one.slash(club.channel, "challenge", opponent=two)
    await one.click(club.last(club.channel.threads[0]), label="Withdraw")
    await club.wait(3 * DAY)
    await one.slash(club.channel, "abort")
    await club.take_turn()
    await one.slash(club.channel, "matches")
    await two.slash(club.channel, "roll")
    await two.slash(club.channel, "resign", what="match")
    for command in ("leaderboard", "stats", "history", "replay", "export", "dice", "verify"):
        assert (await two.slash(club.channel, command)).response.content
    thread_notice = discord.MessageType.thread_created.value
    stored = club.env.backend.messages[club.channel.id].values()
    stored = [message for message in stored if message.type != thread_notice]
    outside_names = [
        m.content.replace(plain(name), "").replace(plain(name[::-1]), "") for m in stored
    ]
    assert not any(name[:9] in text or name[-9:] in text for text in outside_names)
    assert {len(message.ping_user_ids) for message in stored} <= {0, 1}
    assert not any(message.ping_role_ids for message in stored)


@pytest.mark.parametrize("attach_files", [True, False])
@pytest.mark.long
async def test_a_long_run_of_forced_turns_fits_one_message(club, attach_files):
    rule = {club.guild.me: discord.PermissionOverwrite(attach_files=attach_files)}
    channel = club.guild.create_text_channel("long", overwrites=rule)
    one, two = club.join("one", nick="*" * 32), club.join("two", nick="🎲" * 32)
    await club.start(one, two, channel, length=25, cube=False, **club.set_up({1: 3}))
    text = club.last(channel).content
    assert "Earlier turns are left out" in text
    assert "wins the match" in text
