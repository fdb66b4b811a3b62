"""The one message that shows a table as it stands: the news, the card and the board."""

from dataclasses import replace

from bot.chat.cards import challenge_card, ending_card, terms_text, unplayed_card
from bot.chat.pictures import picture, styled, text_board
from bot.chat.post import Post
from bot.chat.prompts import prompt_card
from bot.chat.text import LONGEST_MESSAGE, bold_names, latest, length
from bot.narration.story import tell
from bot.render import Scene
from bot.service import Service
from bot.storage.table import Status, Table


async def table_post(
    service: Service, table: Table, *, can_attach: bool, ping: bool, note: str | None = None
) -> Post:
    """`note` says why a board is posted again, and takes the place of news already told."""
    if table.status is Status.OFFERED:
        post = challenge_card(table, service.clock)
    elif not table.version:
        post = unplayed_card(table)
    elif table.status is Status.PLAYING:
        post = await _with_news(service, table, prompt_card(table, service.clock), can_attach, note)
    elif table.status is Status.FINISHED:
        post = await _with_news(service, table, ending_card(table), can_attach, None)
    else:
        post = ending_card(table)
    if post.ping and not (
        ping and post.ping > 0 and (await service.choices.preferences(post.ping)).pings
    ):
        return replace(post, ping=None)
    return post


async def _with_news(
    service: Service, table: Table, card: Post, can_attach: bool, note: str | None
) -> Post:
    viewer = table.viewer
    scene = Scene(table.match, table.names, viewer, table.last_play)
    scene = styled(scene, await service.choices.preferences(table.player(viewer).id))
    # The computer accepts without a card, so its terms and dice hash head the first board.
    above = [terms_text(table)] if table.offer.level and not table.older_news else []
    below = [card.text] if can_attach else [card.text, text_board(scene)]
    room = LONGEST_MESSAGE - length("\n".join([*above, *below, card.footer, ""]))
    news = (*table.older_news, *table.news) if table.has_just_rolled else table.news
    story = [note] if note else latest(tell(news, bold_names(table)), room)
    text = "\n".join([*above, *story, *below])
    return replace(card, text=text, file=await picture(scene) if can_attach else None)
