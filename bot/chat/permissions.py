"""What the bot asks of a server, in the words of Discord's settings."""

import discord

from bot.runtime.i18n import Message

# Translators: these are permissions. Use the names in Discord's own settings.
NAMES = {
    "view_channel": Message("View Channel"),
    "send_messages": Message("Send Messages"),
    "send_messages_in_threads": Message("Send Messages in Threads"),
    "create_public_threads": Message("Create Public Threads"),
    "embed_links": Message("Embed Links"),
    "attach_files": Message("Attach Files"),
    "read_message_history": Message("Read Message History"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(NAMES, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def missing_permissions(granted: discord.Permissions) -> list[str]:
    if granted.administrator:
        return []
    return [str(name) for flag, name in NAMES.items() if not getattr(granted, flag)]
