"""What Discord says of the set-up. It asks over HTTP alone, so a running bot is unaffected."""

import asyncio
from collections.abc import Iterator
from typing import Literal, NamedTuple

import discord

from bot.chat.launch import INTENT_IS_OFF, checked_token, in_plain_words
from bot.chat.permissions import invite_link, missing_permissions
from bot.runtime.settings import Settings

_PATIENCE = 60
_SERVERS_A_PAGE = 200
_NEAR_THE_SERVER_LIMIT = 75


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FIX"]
    subject: str
    text: str


class Server(NamedTuple):
    id: int
    name: str
    permissions: discord.Permissions


class Portal(NamedTuple):
    user: discord.ClientUser
    application: discord.AppInfo
    servers: list[Server]


def ask_discord(settings: Settings) -> Portal:
    token = checked_token(settings)
    with in_plain_words():
        return asyncio.run(_ask(token))


async def _ask(token: str) -> Portal:
    async with (
        asyncio.timeout(_PATIENCE),
        discord.Client(intents=discord.Intents(guilds=True)) as client,
    ):
        await client.login(token)
        assert client.user and client.application
        servers: list[Server] = []
        while True:
            # `fetch_guilds` would drop the permissions.
            after = servers[-1].id if servers else None
            page = await client.http.get_guilds(_SERVERS_A_PAGE, after=after, with_counts=False)
            servers += [
                Server(int(one["id"]), one["name"], discord.Permissions(int(one["permissions"])))
                for one in page
            ]
            if len(page) < _SERVERS_A_PAGE:
                return Portal(client.user, client.application, servers)


def findings(portal: Portal, settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", "Token", f"Discord knows the bot as {portal.user}.")
    yield _intent(portal.application.flags, settings)
    yield from list(_installation(portal.application)) or [
        Finding("ok", "Installation", "The bot can be added to servers, and only to servers.")
    ]
    yield from _servers(portal)


def _intent(flags: discord.ApplicationFlags, settings: Settings) -> Finding:
    if settings.message_content == "off":
        return Finding("ok", "Typed moves", "They need a mention, since MESSAGE_CONTENT is off.")
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return Finding("ok", "Typed moves", "Message Content Intent is on.")
    if settings.message_content == "on":
        return Finding("FIX", "Typed moves", INTENT_IS_OFF)
    return Finding(
        "note",
        "Typed moves",
        "They need a mention. To do without, switch on Message Content Intent on the Bot page "
        "of the developer portal, and restart the bot.",
    )


def _installation(application: discord.AppInfo) -> Iterator[Finding]:
    def advice(verdict: Literal["note", "FIX"], why: str, page: str, what: str) -> Finding:
        text = f"{why}. On the {page} page of the developer portal, {what}."
        return Finding(verdict, "Installation", text)

    for_servers = application.guild_integration_config
    if application.user_integration_config:
        if for_servers is None:
            yield advice("FIX", "No server can add the bot", "Installation", "tick Guild Install")
        why = "People can add the bot to their accounts, where it does not play"
        yield advice("note", why, "Installation", "untick User Install")
    link = for_servers and for_servers.oauth2_install_params
    if link and ("bot" not in link.scopes or missing_permissions(link.permissions)):
        why = "The Add App button on the bot's profile does not give it what it needs"
        yield advice("note", why, "Installation", "set Install Link to None")
    if application.bot_require_code_grant:
        why = "The invite link cannot work"
        yield advice("FIX", why, "Bot", "switch off Requires OAuth2 Code Grant")
    if application.interactions_endpoint_url:
        why = "Commands and buttons are sent to a web address, and never reach the bot"
        yield advice("FIX", why, "General Information", "empty Interactions Endpoint URL")


def _servers(portal: Portal) -> Iterator[Finding]:
    link = invite_link(portal.application.id)
    if not portal.servers:
        yield Finding("FIX", "Servers", f"The bot is in none. Invite it with {link}")
        return
    lacking = [(s, names) for s in portal.servers if (names := missing_permissions(s.permissions))]
    for server, names in lacking:
        yield Finding(
            "FIX",
            "Servers",
            f"In {server.name!r} the bot's roles lack {', '.join(names)}. Give them in the "
            f"server's settings, or invite it again with {link}&guild_id={server.id}",
        )
    if fine := len(portal.servers) - len(lacking):
        yield Finding(
            "ok",
            "Servers",
            f"Its roles have every permission in {fine} of {len(portal.servers)}. "
            "A channel can take some away, which /status there shows.",
        )
    if len(portal.servers) >= _NEAR_THE_SERVER_LIMIT and not portal.user.public_flags.verified_bot:
        text = "An unverified bot stops at 100, so ask for verification in the developer portal."
        yield Finding("note", "Servers", text)
