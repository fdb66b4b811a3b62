"""The words and buttons for a request to pause, abort, undo or resign, and for its answer."""

from discord import ButtonStyle

from bot.backgammon.notation.moves import write_joined
from bot.backgammon.rules import Win
from bot.chat.framework.markup import bold_names, mention, relative
from bot.chat.framework.post import Button
from bot.matches.model.clock import LONGEST_PAUSE
from bot.matches.model.proposals import Answer, Asked, Proposal
from bot.matches.model.table import Table
from bot.runtime.i18n import _, ngettext
from bot.runtime.uptime import Uptime


def request_text(table: Table, asked: Asked, uptime: Uptime) -> str:
    names = {
        "name": mention(table.seats[asked.by.opponent]),
        "opponent": bold_names(table)[asked.by],
    }
    if asked.offer:
        win = Win.SINGLE if table.match.jacoby_in_force else asked.offer.win
        return ngettext(
            "{name}, {opponent} offers to resign this game for {n} point.",
            "{name}, {opponent} offers to resign this game for {n} points.",
            win * table.match.game.cube.value,
            **names,
        )
    if asked.proposal is Proposal.ABORT:
        return _("{name}, {opponent} asks to abort the match, unrated.", **names)
    if asked.proposal is Proposal.UNDO:
        move = table.progress.last_move_of(asked.by)
        assert move is not None
        return _(
            "{name}, {opponent} asks to take back `{play}`. "
            "The game would go back to that turn, and the rolls since then would stay the same.",
            play=write_joined(move.turn.steps),
            **names,
        )
    server_id = table.place.server_id
    until = asked.until or uptime.now(server_id) + LONGEST_PAUSE
    # Translators: {when} reads like "in 2 hours".
    return _(
        "{name}, {opponent} asks to pause the clock. "
        "The pause would end {when}, or when you both resume.",
        when=relative(uptime.unix(server_id, until)),
        **names,
    )


def request_buttons(table: Table, asked: Asked) -> list[Button]:
    yes, no = {
        Proposal.ABORT: (_("Agree to abort"), _("Play on")),
        Proposal.PAUSE: (_("Agree to pause"), _("Play on")),
        Proposal.RESIGN: (_("Accept"), _("Refuse")),
        Proposal.UNDO: (_("Agree to undo"), _("Play on")),
    }[asked.proposal]
    return [
        Button.of(yes, "agree", table, asked.proposal, style=ButtonStyle.primary),
        Button.of(no, "disagree", table, asked.proposal),
    ]


def answer_text(table: Table, asked: Asked) -> str:
    names = bold_names(table)
    name = names[asked.by.opponent]
    match asked.answer, asked.proposal:
        case Answer.AGREED, _:
            return _("{name} agrees to pause.", name=name)
        case Answer.WITHDRAWN, _:
            return _("{name} takes the request back.", name=names[asked.by])
        case Answer.REFUSED, Proposal.PAUSE:
            return _("{name} would rather not pause.", name=name)
        case Answer.REFUSED, Proposal.ABORT:
            return _("{name} would rather not abort.", name=name)
        case Answer.REFUSED, Proposal.RESIGN:
            return _("{name} refuses the resignation.", name=name)
        case Answer.REFUSED, Proposal.UNDO:
            return _("{name} wants the move to stand.", name=name)
    return {
        Proposal.PAUSE: _("Play has gone on, so the request to pause has lapsed."),
        Proposal.ABORT: _("Play has gone on, so the request to abort has lapsed."),
        Proposal.RESIGN: _("Play has gone on, so the offer to resign has lapsed."),
        Proposal.UNDO: _("Play has gone on, so the move stands."),
    }[asked.proposal]
