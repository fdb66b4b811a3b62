"""Linking a guest to a member, and erasing one."""

import discord
from discord import ButtonStyle

from bot.backgammon.rules import Refusal
from bot.chat.framework.access import actor_of, require_moderator
from bot.chat.framework.context import Context, player_of
from bot.chat.framework.markup import bold
from bot.chat.framework.members import as_member
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import button
from bot.features.club.service.guests import Guests
from bot.runtime.i18n import Message, _

_NO_MEMBER = Message("A guest can be linked only to a member of this server.")


async def ask_about_guest(
    guests: Guests, ctx: Context, name: str, user: discord.User | None
) -> None:
    """Offer to link the guest to `user`, or without one to erase them."""
    guest, style = await guests.named(actor_of(ctx), name), ButtonStyle.danger
    if user is None:
        question = _(
            "Erase the guest {guest}? "
            "Their opponents keep their results, with no name for the guest. "
            "This cannot be undone.\n"
            "To link the guest to a member instead, use the command again with `member`.",
            guest=bold(guest.name),
        )
        act = Button.of(_("Erase the guest"), "erase guest", None, guest.id, style=style)
    elif member := await as_member(ctx, user):
        question = _(
            "Link the guest {guest} to {member}? "
            "The member gets the guest's rating, results and tournaments. "
            "This cannot be undone.",
            guest=bold(guest.name),
            member=member.mention,
        )
        act = Button.of(_("Link them"), "link guest", None, guest.id, member.id, style=style)
    else:
        raise Refusal(_NO_MEMBER)
    await ctx.reply(Post(question, rows=[[act]]))


@button("link guest", private=True)
async def link(guests: Guests, ctx: Context, guest_id: int, member_id: int) -> None:
    require_moderator(ctx)
    try:
        member = await ctx.member.guild.fetch_member(member_id)
    except discord.NotFound:
        raise Refusal(_NO_MEMBER) from None
    guest = await guests.link(actor_of(ctx), guest_id, player_of(member))
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(
        Post(_("{guest} is now {member}.", guest=bold(guest.name), member=member.mention))
    )


@button("erase guest", private=True)
async def erase(guests: Guests, ctx: Context, guest_id: int) -> None:
    await guests.erase(actor_of(ctx), guest_id, ctx.event_id)
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(Post(_("The guest is erased.")))
