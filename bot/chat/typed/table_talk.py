"""Reads text with nothing in front. It is chat, unless the bot is waiting for its writer."""

from functools import partial

from bot.backgammon.notation.moves import Resemblance, resemblance
from bot.backgammon.rules import Phase
from bot.chat.commands.answering import Answering
from bot.chat.commands.elsewhere import awaited_by, point_to_thread, waiting_in_threads
from bot.chat.commands.move import replies_to_a_person
from bot.chat.commands.own_turn import Turn
from bot.chat.framework.context import MessageContext
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import Question
from bot.chat.framework.routes import Routes
from bot.chat.framework.shown_buttons import Card, verb_of
from bot.chat.typed.buttons import button_named, press
from bot.chat.typed.commands import Work
from bot.chat.typed.options import follow_typed
from bot.chat.typed.words import ALIASES, ANSWER_VERBS, cube_actions_named, is_offered, languages_of
from bot.matches.model.challenge import Challenge
from bot.matches.model.table import Table
from bot.runtime.i18n import _
from bot.runtime.values.phrases import LONGEST_PHRASE, is_only_words, meanings, yes_or_no

_ABOUT_THE_TURN = {"hint", "resign", "undo"}
"""Commands that the player on turn may name even while the board has no button for them."""
_NODS = {"agree", "ok", "okay", "sure"}


async def read_unaddressed(
    answering: Answering, routes: Routes, ctx: MessageContext, text: str, said_before: int
) -> Work | None:
    """Return what the text asks for, or None for chat. `said_before` is the message above it."""
    if (kind := resemblance(text)) is not Resemblance.CHAT:
        return partial(_move, answering, ctx, text, kind)
    is_exclaimed = text.endswith("!")
    text = text.rstrip("! ").lstrip("¡")
    if len(text) > LONGEST_PHRASE or not is_only_words(text) or replies_to_a_person(ctx):
        return None
    await ctx.choose_languages()
    said = meanings(text, languages_of(ctx))
    if said & _NODS:
        return await _perhaps(ctx, "accept")
    if is_exclaimed:
        return await _perhaps(ctx, _answer_in(ctx, text, said))
    questions: list[Question] = []
    if actions := cube_actions_named(said):
        questions = await answering.open_to(ctx.player.id, ctx.place.channel_id)
    for action in actions:
        if is_offered(action, questions, ctx.player.id):
            is_unseen = isinstance(questions[0], Turn) and await _is_unseen(ctx, questions[0].table)
            return None if is_unseen else partial(answering.cube, ctx, action)

    item = await ctx.core.matches.open_in(ctx.place.channel_id)
    answers = _answers_named(said)
    if not (item and item.involves(ctx.player.id)):
        if answers and any(isinstance(each, Challenge) for each in await waiting_in_threads(ctx)):
            return partial(follow_typed, routes, ctx, answers[0], "")
        return None

    cards = await _waiting_for_writer(ctx, item)
    if found := button_named(said, cards):
        return partial(press, routes, ctx, *found)
    answer = _answer_in(ctx, text, said)
    for card in cards if answer else ():
        if fitting := _answer_buttons(ctx, card, answer):
            # A yes may answer whatever a person has said since the question.
            is_next = said_before < card.id and not card.from_history
            if answers or ctx.message.reference or is_next:
                return partial(follow_typed, routes, ctx, str(answer), "")
            return partial(_offer, ctx, fitting)
    if not (isinstance(item, Table) and ctx.player.id in awaited_by(item)):
        return None
    if actions:
        return partial(answering.cube, ctx, actions[0])  # which gives the reason
    if answers and item.match.game.phase is Phase.DOUBLED:
        return partial(follow_typed, routes, ctx, answers[0], "")  # which asks: take or drop?
    if named := sorted(said & _ABOUT_THE_TURN):
        return partial(follow_typed, routes, ctx, named[0], "")
    return None


def _answers_named(said: set[str]) -> list[str]:
    return sorted({ALIASES.get(each, each) for each in said} & {"accept", "decline"})


def _answer_in(ctx: MessageContext, text: str, said: set[str]) -> str | None:
    """Return `accept` or `decline`, if the text is one of them, or a yes or a no."""
    if answers := _answers_named(said):
        return answers[0]
    agree = yes_or_no(text, languages_of(ctx))
    return None if agree is None else "accept" if agree else "decline"


def _answer_buttons(ctx: MessageContext, card: Card, answer: str | None) -> list[Button]:
    if card.is_for_others(ctx.player.id):
        return []
    return [each for each in card.buttons if ANSWER_VERBS.get(verb_of(each)) == answer]


async def _perhaps(ctx: MessageContext, answer: str | None) -> Work | None:
    """`yes!` and `ok` may be an answer or only chat, so they get the button to press."""
    item = await ctx.core.matches.open_in(ctx.place.channel_id) if answer else None
    if item and item.involves(ctx.player.id):
        for card in await _waiting_for_writer(ctx, item):
            if fitting := _answer_buttons(ctx, card, answer):
                return partial(_offer, ctx, fitting)
    return None


async def _move(answering: Answering, ctx: MessageContext, text: str, kind: Resemblance) -> None:
    sure = not replies_to_a_person(ctx)
    if await answering.open_to(ctx.player.id, ctx.place.channel_id):
        await answering.move(ctx, text, addressed=False, sure=sure)
    elif sure and kind is not Resemblance.SAYING:
        await point_to_thread(ctx)


async def _waiting_for_writer(ctx: MessageContext, item: Challenge | Table) -> list[Card]:
    """Return the match's cards, if it is the writer's turn or its board calls on them."""
    versions = item.current_versions if isinstance(item, Table) else [0]
    is_to_act = ctx.player.id in awaited_by(item)
    buttons, live = ctx.app.buttons, (await ctx.core.boards.latest(item.id)).message_id
    if all(card.id != live for card in buttons.cards_for(ctx.place.channel_id, ctx.player.id)):
        await buttons.catch_up(ctx.message, ctx.bot_permissions)
    return [
        card
        for card in buttons.cards_for(ctx.place.channel_id, ctx.player.id)
        if card.is_about(item.id, *versions) and (is_to_act or ctx.player.id in card.mentions)
    ]


async def _is_unseen(ctx: MessageContext, table: Table) -> bool:
    """A "pass" that crosses with a double is about something else."""
    if table.match.game.phase is not Phase.DOUBLED:
        return False
    is_posted = (await ctx.core.boards.latest(table.id)).revision >= table.revision
    return not (is_posted or await _waiting_for_writer(ctx, table))


async def _offer(ctx: MessageContext, buttons: list[Button]) -> None:
    ctx.answer_privately()
    await ctx.reply(Post(_("If that is your answer in the game, tap the button."), rows=[buttons]))
