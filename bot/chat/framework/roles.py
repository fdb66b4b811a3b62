"""Which roles the bot may hand out on a member's behalf."""

import discord

from bot.backgammon.rules import Refusal
from bot.chat.framework.audience import is_hidden
from bot.runtime.i18n import Message

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    deafen_members=True,
    manage_events=True,
    manage_nicknames=True,
    move_members=True,
    mute_members=True,
    pin_messages=True,
    view_audit_log=True,
    mention_everyone=True,
)


def check_grantable(role: discord.Role, by: discord.Member) -> None:
    """Refuse a role that has powers, or that `by` or the bot could not grant."""
    server = role.guild
    granted = role.permissions
    for channel in server.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    # A new role starts with what everyone has already, which gives its holder nothing.
    if granted.value & _POWERS.value & ~server.default_role.permissions.value:
        raise Refusal(Message("That role has moderator powers, so I will not give it to anyone."))
    if role.managed or role.is_default() or not _can_grant(by, role):
        raise Refusal(Message("Only people who could grant that role themselves can choose it."))
    # Discord withholds a hidden channel's overwrites. An administrator sees them all.
    if any(map(is_hidden, server.channels)) and not by.guild_permissions.administrator:
        raise Refusal(
            Message(
                "Some channels are hidden from me, so I cannot see what that role may do there. "
                "Only an administrator can choose a role on this server."
            )
        )
    if not _can_grant(server.me, role):
        raise Refusal(
            Message("To grant that role, I need Manage Roles and a role of my own above it.")
        )


def _can_grant(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)
