"""The message for a challenge, and for a match that has ended."""

from discord import ButtonStyle

from bot.backgammon.rules import Color
from bot.chat.framework.markup import (
    address,
    bold,
    bold_members,
    bold_names,
    mention,
    relative,
    small,
)
from bot.chat.framework.post import Button, Post
from bot.matches.model.challenge import FROM_POSITION, Challenge
from bot.matches.model.seats import name_of
from bot.matches.model.seed import Seed
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.narration.chouette import score_sheet
from bot.narration.standing import result_lines
from bot.narration.story import score
from bot.narration.terms import level_at, term_lines, title
from bot.runtime.i18n import _
from bot.runtime.uptime import Uptime


def hash_note(seed: Seed) -> str:
    """Return the promise of fair dice. It goes last, since few need to read it."""
    # Translators: {hash} is 64 letters and digits.
    return small(_("Dice hash, for `/verify` after the match: `{hash}`", hash=seed.fingerprint))


def terms_text(item: Challenge | Table) -> str:
    level = level_at(item) if isinstance(item, Table) else None
    pasted = " · " + _("from a pasted position") if item.origin == FROM_POSITION else ""
    return "\n".join(
        [
            f"**{title(item.conditions.terms)}** · #{item.id}{pasted}",
            *(f"- {line}" for line in term_lines(item.conditions, level)),
        ]
    )


def challenge_card(challenge: Challenge, uptime: Uptime) -> Post:
    name, opponent = bold(name_of(challenge.challenger)), challenge.opponent
    buttons = [Button.of(_("Accept"), "accept", challenge, style=ButtonStyle.success)]
    if opponent:
        heading = _("{name} challenges {opponent}.", name=name, opponent=mention(opponent))
        buttons.append(Button.of(_("Decline"), "decline", challenge))
    else:
        heading = _("{name} challenges anyone who wants to play.", name=name)
    expiry = relative(uptime.unix(challenge.place.server_id, challenge.expires_at))
    return Post(
        f"🎲 {heading}\n{terms_text(challenge)}\n{hash_note(challenge.seed)}",
        rows=[[*buttons, Button.of(_("Withdraw"), "withdraw", challenge)]],
        pings=[opponent.id] if opponent else [],
        footer=small(_("This challenge expires {when}.", when=expiry)),
    )


def unplayed_card(challenge: Challenge) -> Post:
    challenger, opponent = challenge.challenger, challenge.opponent
    name = bold(name_of(challenger))
    if challenge.status is Status.DECLINED and opponent:
        text = _(
            "{name}, {opponent} declines your challenge.",
            name=mention(challenger),
            opponent=bold(name_of(opponent)),
        )
        return Post(text, pings=[challenger.id])
    if challenge.status is Status.LAPSED:
        return Post(_("The challenge from {name} has expired.", name=name))
    if challenge.closed_by is None:
        return Post(_("The challenge from {name} is withdrawn.", name=name))
    by = _closer(challenge.closed_by)
    return Post(_("The challenge from {name} is withdrawn by {by}.", name=name, by=by))


def ending_card(table: Table, review: str | None = None) -> Post:
    pings = []
    if table.status is Status.FINISHED and table.chouette:
        heading, *sheet = score_sheet(table, bold_members(table))
        lines = [f"🏆 {heading}", *sheet]
    elif table.status is Status.FINISHED:
        verdict, *changes = result_lines(table, bold_names(table))
        lines = [verdict if table.match.winner is None else f"🏆 {verdict}", *changes]
        # Whoever made the last move is here already. The other may not know that it is over.
        if table.computer is None and (actor := table.progress.last_actor) is not None:
            absent = table.seats[actor.opponent]
            lines.append(_("Good game, {name}.", name=address(absent)))
            pings += table.deciders(actor.opponent)
    else:
        lines = [_no_result(table)]
    if review:
        lines.append(review)
    seed = table.seed.secret.hex()
    lines.append(small(_("Match #{number} · dice seed `{seed}`", number=table.id, seed=seed)))
    rows = [
        [
            Button.of(_("Rematch"), "rematch", table, style=ButtonStyle.primary),
            Button.of(_("Analyze"), "analyze", table),
            Button.of(_("Replay"), "replay", table),
        ],
        [Button.of(_("Export"), "export", table), Button.of(_("Verify dice"), "verify", table)],
    ]
    return Post("\n".join(lines), rows=rows, pings=pings)


def _no_result(table: Table) -> str:
    stood = title(table.terms) if table.chouette else score(table.match, bold_names(table))
    fields = {"number": table.id, "score": stood}
    closed_by = table.outcome.closed_by
    if table.status is Status.EXPIRED:
        return _(
            "Match #{number} ({score}) has expired, because nobody moved. It is unrated, and this "
            "channel is free.",
            **fields,
        )
    if closed_by is None:
        return _("Match #{number} ({score}) is aborted. It is unrated.", **fields)
    fields["by"] = _closer(closed_by)
    if table.status is Status.VOID:
        return _(
            "Match #{number} ({score}) is voided by {by}. It no longer counts for the "
            "leaderboards.",
            **fields,
        )
    if closed_by in table.deciders(*Color):
        return _(
            "Match #{number} ({score}) is aborted by {by}, "
            "whose opponent is no longer on this server. It is unrated.",
            **fields,
        )
    return _("Match #{number} ({score}) is aborted by {by}. It is unrated.", **fields)


def _closer(user_id: int) -> str:
    return f"<@{user_id}>" if user_id > 0 else _("Anonymous")
