"""A button pressed by typing its word. Its handler takes it for a click."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

import discord

from bot.backgammon.rules import Refusal
from bot.chat.delivery.questions import remove_clicked
from bot.chat.framework.access import show_me_button
from bot.chat.framework.clicks import click
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import link
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, Routes, button, request_signature
from bot.chat.framework.shown_buttons import Card, verb_of
from bot.chat.typed.words import ANSWER_VERBS
from bot.runtime.i18n import Message, _, languages
from bot.runtime.values.phrases import meanings, narrow, plain

_ASIDE = re.compile(r"\(.*\)$")
_COUNT = re.compile(r" \d+ \w+$")


@lru_cache(maxsize=4096)
def words_on(label: str) -> frozenset[str]:
    """Return the `meanings` of a label in any language, with and without its closing brackets."""
    forms = {label, _ASIDE.sub("", narrow(label)) or label}
    whole = {meaning for form in forms for meaning in meanings(form, languages())}
    # A catalogue keeps only the English singular of a count such as "(4 points)".
    counted = [each for each in whole if len(forms) > 1 and _COUNT.search(each)]
    return frozenset({*whole, *(f"{c}s" for c in counted), *(_COUNT.sub("", c) for c in counted)})


async def press(routes: Routes, typed: MessageContext, card: Card, pressed: Button) -> None:
    route = routes.buttons.get(verb_of(pressed))
    request = route and next(iter(request_signature(route.handler).parameters.values()))
    answer = ANSWER_VERBS.get(verb_of(pressed))
    if answer and not words_on(pressed.label).isdisjoint(("accept", "decline", "refuse")):
        # These words do not say to what, and the command refuses if the offer has just changed.
        await routes.commands[answer].follow(typed)
    elif request and request.annotation is InteractionContext:
        typed.answer_privately()
        text = _("You cannot type this one. Tap the button.")
        where = "" if card.is_private else link(typed.place, card.id)
        await typed.reply(Post(f"{text} {where}"))
    else:
        secret = route is None or route.secret
        await click(routes, TypedClick(typed, card, secret=secret), pressed.custom_id)


class TypedClick(Context):
    """Everyone reads the answer to a typed message, so a private one waits behind Show me."""

    def __init__(self, typed: MessageContext, card: Card, *, secret: bool) -> None:
        super().__init__(typed.app, typed.boards, typed.event_id, typed.member, typed.channel)
        self._typed = typed
        self._secret = secret
        self.received_at = typed.received_at
        self.public_language = typed.public_language
        self.private_language = typed.private_language
        self.clicked, self.clicked_in_private = card.id, card.is_private

    @property
    def is_moderator(self) -> bool:
        return self._typed.is_moderator

    @property
    def bot_permissions(self) -> discord.Permissions:
        return self._typed.bot_permissions

    async def reply(self, post: Post) -> int:
        """Return 0 for an answer that waits, so that no later edit can show it to everyone."""
        self._typed.private, post = self.private, self._fitting(post)
        if self.private and self._secret:
            self.app.buttons.held[self.player.id, self.event_id] = post
            show = show_me_button("held", None, self.player.id, self.event_id)
            await self._typed.reply(Post(_("My answer is only for you."), rows=[[show]]))
            return 0
        return await self._typed.reply(post)

    async def update(self, post: Post) -> int:
        if self.clicked is None or self.clicked_in_private:
            self.private = self.private or self.clicked_in_private
            return await self.reply(post)
        await self.app.channels.edit(self.place.channel_id, self.clicked, self._fitting(post))
        return self.clicked


def button_named(said: Collection[str], cards: Iterable[Card]) -> tuple[Card, Button] | None:
    """Return the first card with one button whose label means what was said, and that button."""
    for card in cards:
        fitting = [each for each in card.buttons if not words_on(each.label).isdisjoint(said)]
        # Two labels may share a translation, and then only the label as it is shown counts.
        if len(fitting) > 1:
            fitting = [each for each in fitting if plain(each.label) in said]
        if len(fitting) == 1:
            return card, fitting[0]
    return None


@button("held", Cost.PAGE, private=True)
async def show_held(ctx: InteractionContext, only_for: int, request_id: int) -> None:
    if only_for != ctx.player.id:
        raise Refusal(Message("That button is for someone else."))
    post = ctx.app.buttons.held.pop((only_for, request_id), None)
    if post is None:
        raise Refusal(Message("That button does not work any more."))
    await ctx.reply(post)
    await remove_clicked(ctx)
