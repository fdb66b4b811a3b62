"""What members ask of the bot. Each function prepares one request, or returns None if it cannot.

Commands come from what the bot registered, and buttons from its messages, so a new feature is
covered as it is. Give it a line in `OPENINGS` if chance alone would seldom get it going.
"""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from discord import ComponentType
from simcord.components import walk_components
from simcord.interactions import command_leaves
from simcord.results import ResponseMessage

from tests.simulation import options, students

_ERASE = "Erase everything"
_PLAYING_ON = re.compile(
    r"\d|Accept|Agree to pause|I am back|Ready|Join|Start|Roll|Take|Confirm|Play|Carry on|Answer"
    r"|Double|Wait for my cube|My seat|Undo my move|Agree to undo"
)
"""Labels of the buttons that move things along, and so are pressed more often than the others."""


class Request(NamedTuple):
    words: str
    send: Callable[[], Awaitable[object]]
    presser_id: int | None = None


def _slash(member, channel, command, chosen):
    words = " ".join(f"{name}:{getattr(value, 'name', value)}" for name, value in chosen.items())
    return Request(
        f"{member.name} in {channel.name}: /{command} {words}",
        partial(member.slash, channel, command, **chosen),
    )


def _typed(member, channel, text):
    return Request(
        f"{member.name} in {channel.name} types {text!r}", partial(member.send, channel, text)
    )


async def _any_command(server):
    channel = server.pick_channel()
    member = server.chance.choice(server.people_in(channel))
    commands = server.backend.visible_commands(user_id=member.id, channel_id=channel.id)
    path, leaf = server.chance.choice([leaf for one in commands for leaf in command_leaves(one)])
    command = " ".join(path)
    chosen = await options.fill(server, member, channel, command, leaf.get("options") or [])
    return member, channel, command, chosen


async def use_any_command(server):
    return _slash(*await _any_command(server))


async def type_any_command(server):
    member, channel, command, chosen = await _any_command(server)
    words = [str(getattr(value, "mention", value)) for value in chosen.values()]
    return _typed(member, channel, " ".join([f"!{command}", *words]))


OPENINGS = (
    lambda server, channel, other: ("challenge", {"opponent": other, "length": 1}),
    lambda server, channel, other: ("challenge", {"variant": "hypergammon", "length": 1}),
    lambda server, channel, other: ("challenge", {"variant": "tavla", "length": 2}),
    lambda server, channel, other: ("challenge", {"length": 3, "time_limit": "5m"}),
    lambda server, channel, other: ("challenge", {"opponent": server.club.computer, "length": 1}),
    lambda server, channel, other: ("challenge", {"opponent": other, "friendly": True}),
    lambda server, channel, other: ("challenge", {"opponent": other, "hints": True}),
    lambda server, channel, other: ("teams", {"length": 1}),
    lambda server, channel, other: ("teams", {"opponent": server.club.computer}),
    lambda server, channel, other: ("chouette", {"level": "beginner"}),
    lambda server, channel, other: ("resign", {"what": "match"}),
    lambda server, channel, other: server.chance.choice(
        (("away", {"until": "2d"}), ("pause", {"until": "1h"}))
    ),
    lambda server, channel, other: ("result", {"opponent": other, "score": "5-2"}),
    lambda server, channel, other: ("tournament start", {}),
    lambda server, channel, other: (
        "tournament create",
        {
            "name": options.new_title(server, channel),
            "format": server.chance.choice(("knockout", "swiss", "league")),
            "length": 1,
            "real_boards": server.chance.random() < 0.4,
        },
    ),
    lambda server, channel, other: ("tournament add", {"member": other}),
    lambda server, channel, other: ("tournament add", {"guest": "Güs"}),
    lambda server, channel, other: ("import", {"file": options.club_file(server, other)}),
    lambda server, channel, other: (
        "tournament result",
        {"round": server.chance.randint(1, 2), "table": 1, "score": "1-0"},
    ),
)


async def begin_or_end_something(server):
    channel = server.pick_channel()
    people = [one for one in server.people_in(channel) if one is not server.leaving]
    if len(people) < 2:
        return None
    member, other = server.chance.sample(people, 2)
    command, chosen = server.chance.choice(OPENINGS)(server, channel, other)
    if command in ("import", "tournament start", "tournament add", "tournament result"):
        member = next((one for one in people if one in server.moderators), member)
    return _slash(member, channel, command, chosen)


def _controls(message):
    """List the buttons and menus that can be used. Only `erase` confirms an erasure."""
    return [
        item
        for item in walk_components(message.components)
        if item.get("custom_id") and not item.get("disabled") and item.get("label") != _ERASE
        if item["type"] in (ComponentType.button.value, ComponentType.string_select.value)
    ]


def messages_with_controls(server, channel):
    """Hermits keep out of public tournaments, though they can call up their cards."""
    avoided = server.public_titles if server.is_secret(channel) else ()
    return [
        message
        for message in server.backend.messages[channel.id].values()
        if _controls(message) and not any(title in message.content for title in avoided)
    ]


def _press(server, channel, message, item, member):
    words = f"{member.name} in {channel.name} presses {item.get('label')!r} ({item['custom_id']})"
    shown = ResponseMessage(server.club.env, message)
    if choices := item.get("options"):
        send = partial(member.select, shown, [server.chance.choice(choices)["value"]])
    else:
        send = partial(member.click, shown)
    return Request(words, partial(send, custom_id=item["custom_id"]), member.id)


def _readers(server, channel, message):
    return [one for one in server.people_in(channel) if message.visible_to(one.id)]


async def press_any_button(server):
    """Press a button on any message, however old, as anyone who can see it."""
    channel = server.pick_channel()
    if messages := messages_with_controls(server, channel):
        message = server.chance.choice(messages[-server.chance.choice((2, 10, 1000)) :])
        if readers := _readers(server, channel, message):
            item = server.chance.choice(_controls(message))
            return _press(server, channel, message, item, server.chance.choice(readers))
    return None


async def type_any_button(server):
    """Type the word on one of a channel's latest buttons, with or without a prefix."""
    channel = server.pick_channel()
    if messages := messages_with_controls(server, channel):
        message = server.chance.choice(messages[-3:])
        if readers := _readers(server, channel, message):
            label = server.chance.choice(_controls(message)).get("label", "yes")
            text = server.chance.choice(("!", "!", "")) + label
            return _typed(server.chance.choice(readers), channel, text)
    return None


async def play_along(server):
    """Do what one of a channel's latest messages asks, as the member whom it mentions."""
    asking = [
        (channel, message, items)
        for channel in server.channels()
        for message in messages_with_controls(server, channel)[-3:]
        if (items := [i for i in _controls(message) if _PLAYING_ON.match(i.get("label", ""))])
        if _readers(server, channel, message)
    ]
    if not asking:
        return None
    channel, message, items = server.chance.choice(asking)
    readers = _readers(server, channel, message)
    member = server.chance.choice([r for r in readers if r.mention in message.content] or readers)
    item = server.chance.choice(items)
    if "/" in item["label"] and server.chance.random() < 0.7:
        plays = await member.autocomplete(channel, "move", "notation", "")
        if plays and server.chance.random() < 0.5:
            return _typed(member, channel, server.chance.choice(plays)["value"])
        if plays:
            return _slash(
                member, channel, "move", {"notation": server.chance.choice(plays)["value"]}
            )
    return _press(server, channel, message, item, member)


async def fill_a_team_card(server):
    """Join White, or a chouette, until two people are in it, and press Start as one of them."""
    for channel in server.channels():
        for message in messages_with_controls(server, channel):
            items = {item.get("label"): item for item in _controls(message)}
            join = "Join White" if "Join White" in items else "Join"
            is_a_card = {join, "Start", "Leave"} <= items.keys()
            if is_a_card and (readers := _readers(server, channel, message)):
                listed = message.content.rpartition("⚪")[2]
                joined = [one for one in readers if one.name in listed]
                label, able = ("Start", joined) if len(joined) > 1 else (join, readers)
                if able := [one for one in able if one is not server.leaving]:
                    return _press(
                        server, channel, message, items[label], server.chance.choice(able)
                    )
    return None


async def study(server):
    """Claim an upload, open or thin out a private record, or else upload more."""
    channel = server.pick_channel()
    offers = [
        (message, item, member)
        for message in messages_with_controls(server, channel)[-5:]
        for item in _controls(message)
        if students.STUDYING.match(item.get("label", ""))
        for member in _readers(server, channel, message)
    ]
    if offers and server.chance.random() < 0.75:
        return _press(server, channel, *server.chance.choice(offers))
    member = server.chance.choice(server.people_in(channel))
    return _slash(member, channel, *students.command(server, channel))


async def erase(server, member):
    """Ask to erase a member's data, and prepare the press that confirms it."""
    channel = next(one for one in server.channels() if member in server.people_in(one))
    warning = (await member.slash(channel, "privacy", action="erase")).response
    if not (warning and warning.components):
        return None
    return Request(f"{member.name} erases their data", partial(member.click, warning, label=_ERASE))


REQUESTS = {
    play_along: 10,
    begin_or_end_something: 4,
    fill_a_team_card: 2,
    study: 2,
    use_any_command: 5,
    press_any_button: 4,
    type_any_command: 2,
    type_any_button: 3,
}
"""Each with how often it is chosen."""
