"""Discord's JSON, with no more fields than discord.py reads."""

from typing import Any, NamedTuple

import discord

Json = dict[str, Any]

BOT = 900_000_000_000_000_001
"""The ID of the application and of its user."""
_SOME_TIME = "2026-01-01T00:00:00+00:00"
_MEMBER = {"roles": [], "joined_at": _SOME_TIME, "flags": 0}
_ALLOWED = str((discord.Permissions.text() | discord.Permissions(view_channel=True)).value)
TEXT, ANNOUNCEMENTS, ANNOUNCEMENT_THREAD = 0, 5, 10
_MODERATOR = str(discord.Permissions.all().value)


class Channel(NamedTuple):
    server_id: int
    id: int


class Person(NamedTuple):
    id: int
    moderator: bool = False


class File(NamedTuple):
    url: str
    size: int


def member(user_id: int) -> Json:
    return {**_MEMBER, "user": user(user_id)}


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": "Backgammon" if user_id == BOT else f"Player {user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT,
    }


def application(flags: int) -> Json:
    return {
        "id": str(BOT),
        "name": "Backgammon",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": flags,
    }


def server(server_id: int, channels: list[Json]) -> Json:
    return {
        "id": str(server_id),
        "name": f"Server {server_id}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 2,
        "roles": [{"id": str(server_id), "name": "@everyone", "permissions": _ALLOWED}],
        "members": [{**_MEMBER, "user": user(BOT)}],
        "channels": [one for one in channels if not is_thread(one)],
        "threads": [one for one in channels if is_thread(one)],
    }


def listed_server(server_id: int, permissions: int | None) -> Json:
    allowed = _ALLOWED if permissions is None else str(permissions)
    return {"id": str(server_id), "name": f"Server {server_id}", "permissions": allowed}


def channel(place: Channel, kind: int = TEXT) -> Json:
    return {
        "id": str(place.id),
        "guild_id": str(place.server_id),
        "type": kind,
        "name": f"table-{place.id}",
        "position": 0,
        "permission_overwrites": [],
    }


def obfuscated(channel: Json) -> Json:
    """Return a channel as a bot that may not view it is sent it, without its true overwrites."""
    view = str(discord.Permissions.view_channel.flag)
    nobody = {"id": channel["guild_id"], "type": 0, "allow": "0", "deny": view}
    return {**channel, "name": "___hidden___", "permission_overwrites": [nobody]}


def thread(place: Channel, parent: Channel, asked_for: Json) -> Json:
    return {
        **asked_for,
        "id": str(place.id),
        "guild_id": str(place.server_id),
        "parent_id": str(parent.id),
        "owner_id": str(BOT),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 10080,
            "archive_timestamp": _SOME_TIME,
        },
    }


def is_thread(channel: Json) -> bool:
    return "thread_metadata" in channel


def message(message_id: int, channel: Channel, author_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "type": 0,
        "channel_id": str(channel.id),
        "guild_id": str(channel.server_id),
        "author": user(author_id),
        "member": _MEMBER,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "attachments": [
            {"id": str(message_id), "size": 1, "url": "", "proxy_url": "", "filename": "file"}
            for _ in body.get("attachments") or []
        ],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "timestamp": _SOME_TIME,
        "edited_timestamp": None,
    }


def interaction(event_id: int, kind: int, channel: Json, person: Person, data: Json) -> Json:
    permissions = _MODERATOR if person.moderator else _ALLOWED
    return {
        "id": str(event_id),
        "token": str(event_id),
        "application_id": str(BOT),
        "version": 1,
        "type": kind,
        "guild_id": channel["guild_id"],
        "channel": channel,
        "member": {**_MEMBER, "user": user(person.id), "permissions": permissions},
        "app_permissions": _ALLOWED,
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def command(name: str, options: Json) -> Json:
    """Build a slash command's data. A subcommand is named as it is typed: "tournament start"."""
    if " " in name:
        group, own = name.split(" ", 1)
        inner = command(own, options)
        nested = {"name": own, "type": 1, "options": inner["options"]}
        return {**inner, "name": group, "options": [nested]}
    kinds = {str: 3, int: 4, bool: 5, Person: 6, File: 11}
    files = {key: value for key, value in options.items() if isinstance(value, File)}
    values = options | {key: str(n) for n, key in enumerate(files, 1)}
    people = [value.id for value in options.values() if isinstance(value, Person)]
    return {
        "id": "1",
        "type": 1,
        "name": name,
        "options": [
            {
                "name": key,
                "type": kinds[type(options[key])],
                "value": str(v.id) if type(v) is Person else v,
            }
            for key, v in values.items()
        ],
        "resolved": {
            "users": {str(person): user(person) for person in people},
            "members": {str(person): _MEMBER for person in people},
            "attachments": {
                values[key]: {
                    "id": values[key],
                    "filename": "file",
                    "proxy_url": "",
                    **file._asdict(),
                }
                for key, file in files.items()
            },
        },
    }


def registered(commands: list[Json]) -> list[Json]:
    """As Discord hands commands back: with its own fields, and less those left at a default."""

    def trimmed(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: trimmed(v) for k, v in value.items() if v is not False and v != []}
        return [trimmed(item) for item in value] if isinstance(value, list) else value

    listed = []
    for number, sent in enumerate(commands, 1):
        needs = sent.get("default_member_permissions")
        listed.append(
            {
                **trimmed(sent),
                "id": str(number),
                "application_id": str(BOT),
                "version": "1",
                "integration_types": sent.get("integration_types") or [0, 1],
                "default_member_permissions": needs and str(needs),
            }
        )
    return listed


def untranslated(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: untranslated(v) for k, v in value.items() if not k.endswith("_localizations")}
    return [untranslated(item) for item in value] if isinstance(value, list) else value
