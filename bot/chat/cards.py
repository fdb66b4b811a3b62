"""The message for a table that is not in play: a challenge, or how things ended."""

from discord import ButtonStyle

from bot.chat.post import Button, Post
from bot.chat.text import bold_names, mention, relative, small
from bot.narration.standing import result_lines
from bot.narration.story import score
from bot.narration.terms import term_lines, title
from bot.narration.words import duration
from bot.service.clock import Clock
from bot.service.timing import TIME_TO_CLAIM
from bot.storage.table import Status, Table


def terms_text(table: Table) -> str:
    return "\n".join(
        [
            f"**{title(table.offer.terms)}** · #{table.id}",
            *(f"- {line}" for line in term_lines(table.offer)),
            small(f"Dice hash (SHA-256), to `/verify` afterwards: `{table.fingerprint}`"),
        ]
    )


def challenge_card(table: Table, clock: Clock) -> Post:
    assert table.alarm_at is not None
    challenged = mention(table.white) if table.white else "anyone who cares to play"
    buttons = [Button.of("Accept", "accept", table, style=ButtonStyle.success)]
    if table.white:
        buttons.append(Button.of("Decline", "decline", table))
    return Post(
        f"🎲 {bold_names(table)[0]} challenges {challenged}.\n{terms_text(table)}",
        rows=[[*buttons, Button.of("Withdraw", "withdraw", table)]],
        ping=table.white.id if table.white else None,
        footer=small(f"This challenge expires {relative(clock.unix(table.alarm_at))}."),
    )


def unplayed_card(table: Table) -> Post:
    black, white = bold_names(table)
    if table.status is Status.DECLINED:
        return Post(
            f"{mention(table.black)}, {white} declines your challenge.", ping=table.black.id
        )
    if table.status is Status.LAPSED:
        return Post(f"The challenge from {black} has expired.")
    return Post(f"The challenge from {black} is withdrawn{_by_whom(table)}.")


def ending_card(table: Table) -> Post:
    names = bold_names(table)
    stood = score(table.match, names)
    ping = None
    if table.status is Status.FINISHED:
        verdict, *changes = result_lines(table, names)
        lines = [verdict if table.match.winner is None else f"🏆 {verdict}", *changes]
        # Whoever made the last move is here already. The other may not know that it is over.
        if table.offer.level is None and (actor := table.last_actor) is not None:
            absent = table.player(actor.opponent)
            lines.append(f"Good game, {mention(absent)}.")
            ping = absent.id
    elif table.status is Status.VOID:
        lines = [
            f"Match #{table.id} ({stood}) is voided{_by_whom(table)}. "
            "The leaderboards stand as if it had never been played."
        ]
    elif table.status is Status.EXPIRED:
        lines = [
            f"Match #{table.id} ({stood}) has expired, {duration(TIME_TO_CLAIM)} after its time "
            "ran out. It is unrated, and this channel is free."
        ]
    else:
        lines = [f"Match #{table.id} ({stood}) is aborted{_by_whom(table)}. It is unrated."]
    lines.append(small(f"Match #{table.id} · dice seed `{table.seed.hex()}`"))
    rows = [
        [
            Button.of("Rematch", "rematch", table, style=ButtonStyle.primary),
            Button.of("Analyze", "analyze", table),
            Button.of("Replay", "replay", table),
        ],
        [Button.of("Export", "export", table), Button.of("Verify dice", "verify", table)],
    ]
    return Post("\n".join(lines), rows=rows, ping=ping)


def _by_whom(table: Table) -> str:
    if table.closed_by is None:
        return ""
    if table.color_of(table.closed_by) is not None and table.closed_by > 0:
        return f" by <@{table.closed_by}>, whose opponent is no longer on this server"
    return f" by <@{table.closed_by}>" if table.closed_by > 0 else " by a moderator"
