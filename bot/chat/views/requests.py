"""The words and buttons for what is done beside the turn, such as a request and its answer."""

from discord import ButtonStyle

from bot.backgammon.notation.moves import write_joined
from bot.backgammon.rules import Win
from bot.chat.framework.markup import bold_names, mention, relative, small
from bot.chat.framework.post import Button, Post
from bot.matches.model.clock import LONGEST_PAUSE
from bot.matches.model.events import Aside
from bot.matches.model.proposals import Answer, Asked, Proposal
from bot.matches.model.resigning import yet_to_resign
from bot.matches.model.seats import Team
from bot.matches.model.table import Table
from bot.narration.story import tell
from bot.runtime.i18n import _, ngettext
from bot.runtime.uptime import Uptime


def aside_post(table: Table, aside: Aside, uptime: Uptime) -> Post | None:
    """Return the message for what was done beside the turn, or None if it no longer holds."""
    if not table.is_open:
        return None
    if aside is Aside.LAST_GAME:
        return _last_game_post(table)
    if aside is Aside.REQUEST:
        return _request_post(table, uptime)
    return wish_to_resign(table, uptime)


def _last_game_post(table: Table) -> Post:
    if table.chouette:
        return Post(_("This is the last game of the chouette."))
    if table.progress.has_just_stopped:
        return Post("\n".join(tell(table.progress.recent_events, bold_names(table))))
    return Post(_("This is the last game of the session."))


def _request_post(table: Table, uptime: Uptime) -> Post | None:
    asked = table.proposals.latest
    if asked is None or asked.answer in (Answer.AGREED, Answer.LAPSED):
        return None  # a board has told of it
    if asked.answer is Answer.AWAITED:
        note = _(
            "The game and the clock continue until there is an answer. `/decline` takes this "
            "request back."
        )
        text = f"{request_text(table, asked, uptime)}\n{small(note)}"
        called = table.deciders(asked.by.opponent)
        return Post(text, rows=[request_buttons(table, asked)], pings=called)
    if asked.answer is Answer.REFUSED and table.to_act is asked.by:
        text = _("{name}, it is still your turn.", name=mention(table.seats[asked.by]))
        return Post(f"{answer_text(table, asked)} {text}", pings=table.deciders(asked.by))
    return Post(answer_text(table, asked))


def wish_to_resign(table: Table, uptime: Uptime) -> Post | None:
    """Ask each team in which some members want to resign, but not yet all.

    The teams share the buttons, which act for the team of whoever presses them.
    """
    questions, pings = [], []
    for team in table.seats:
        if isinstance(team, Team) and team.resigning and (others := yet_to_resign(team)):
            question = _(
                "{names}, a teammate wants to resign the match. Do you agree? "
                "If you say nothing, they can resign without you {when}.",
                names=" ".join(map(mention, others)),
                when=relative(uptime.unix(table.place.server_id, team.answer_by)),
            )
            questions.append(question)
            pings += [other.id for other in others]
    if not questions:
        return None
    agree = Button.of(_("Resign the whole match"), "resign too", table, style=ButtonStyle.danger)
    rows = [[agree, Button.of(_("Do not resign"), "play on", table)]]
    return Post("\n".join(questions), rows=rows, pings=pings)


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
            return _("{name} does not want to pause.", name=name)
        case Answer.REFUSED, Proposal.ABORT:
            return _("{name} does not want to abort.", name=name)
        case Answer.REFUSED, Proposal.RESIGN:
            return _("{name} refuses the resignation.", name=name)
        case Answer.REFUSED, Proposal.UNDO:
            return _("{name} does not agree to undo the move.", name=name)
    return {
        Proposal.PAUSE: _("The game has continued, so the request to pause is cancelled."),
        Proposal.ABORT: _("The game has continued, so the request to abort is cancelled."),
        Proposal.RESIGN: _("The game has continued, so the offer to resign is cancelled."),
        Proposal.UNDO: _("The game has continued, so the request to undo is cancelled."),
    }[asked.proposal]
