"""The one message that shows a match as it stands: what just happened, the card and the board."""

from dataclasses import replace

from bot.chat.framework.markup import LONGEST_MESSAGE, bold_names, latest, length
from bot.chat.framework.post import Post
from bot.chat.views.cards import challenge_card, ending_card, terms_text, unplayed_card
from bot.chat.views.newcomers import welcome
from bot.chat.views.pictures import picture, styled, text_board
from bot.chat.views.prompts import prompt_card
from bot.chat.views.review_pages import result_line
from bot.domain.challenge import Challenge
from bot.domain.events import EventKind
from bot.domain.proposals import Answer, Proposal
from bot.domain.reports import REAL_BOARD
from bot.domain.status import Status
from bot.domain.table import Table
from bot.i18n import _
from bot.narration.scenes import scene_of, viewer_of
from bot.narration.story import tell
from bot.service import Service


async def board_post(
    service: Service, item: Challenge | Table, kind: EventKind | None, *, can_attach: bool
) -> Post:
    """`kind` is the latest event. None shows the board again, and notifies nobody."""
    if isinstance(item, Challenge):
        post = unplayed_card(item)
        if item.is_open:
            post = await welcome(service, item, challenge_card(item, service.uptime))
    elif item.is_open:
        post = await _with_board(service, item, prompt_card(item, service.uptime), kind, can_attach)
    elif item.status is Status.FINISHED and item.origin != REAL_BOARD:
        card = ending_card(item, await result_line(service, item))
        post = await _with_board(service, item, card, kind, can_attach)
    else:
        post = ending_card(item)
    people = [player_id for player_id in post.pings if kind and player_id > 0]
    return replace(post, pings=[p for p in people if (await service.choices.preferences(p)).pings])


async def _with_board(
    service: Service, table: Table, card: Post, kind: EventKind | None, can_attach: bool
) -> Post:
    progress = table.progress
    preferences = await service.choices.preferences(table.seats[viewer_of(table)].id)
    scene = styled(scene_of(table), preferences)
    # With no challenge card before it, the first board carries the terms and the dice hash.
    had_a_card = table.origin.kind == "challenge" and table.computer is None
    above = [] if had_a_card or progress.earlier_events else [terms_text(table)]
    below = [card.text] if can_attach else [card.text, text_board(scene)]
    asked = table.proposals.latest
    if asked and asked.answer is Answer.LAPSED:
        below.insert(0, _answer(table))
    if kind is EventKind.RESUMED:
        story = [_("The clock is running again.")]
    elif kind is EventKind.ANSWERED and asked:
        story = [_answer(table)]
    else:
        room = LONGEST_MESSAGE - length("\n".join([*above, *below, card.footer, ""]))
        events = progress.earlier_events * progress.has_just_rolled + progress.recent_events
        story = latest(tell(events, bold_names(table)), room)
    text = "\n".join([*above, *story, *below])
    return replace(card, text=text, file=await picture(scene) if can_attach else None)


def _answer(table: Table) -> str:
    asked, names = table.proposals.latest, bold_names(table)
    assert asked is not None
    name, pause = names[asked.by.opponent], asked.proposal is Proposal.PAUSE
    if asked.answer is Answer.AGREED:
        return _("{name} agrees to pause.", name=name)
    if asked.answer is Answer.WITHDRAWN:
        return _("{name} takes the request back.", name=names[asked.by])
    if asked.answer is Answer.REFUSED and pause:
        return _("{name} would rather not pause.", name=name)
    if asked.answer is Answer.REFUSED:
        return _("{name} would rather not abort.", name=name)
    if pause:
        return _("Play has gone on, so the request to pause has lapsed.")
    return _("Play has gone on, so the request to abort has lapsed.")
