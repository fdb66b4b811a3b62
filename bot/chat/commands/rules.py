"""The rules, a page to a topic."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.framework.context import Context
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.views.pictures import styled, with_board
from bot.narration.lessons import LESSONS, topic_named
from bot.runtime.i18n import Message

_FIRST = next(iter(LESSONS))


class UnknownTopic(RefusalWithButtons):
    def __init__(self) -> None:
        super().__init__(
            Message("I have no page on that. Choose one of these:"),
            lambda text: Post(text, rows=_topics("rules")),
        )


def _topics(verb: str) -> list[Sequence[Button]]:
    return in_rows([Button.of(each.title, verb, None, key) for key, each in LESSONS.items()], 3)


@button("rules", private=True, secret=False)
@command("rules", private=True)
@app_commands.choices(
    topic=[app_commands.Choice(name=lesson.title, value=key) for key, lesson in LESSONS.items()]
)
async def rules(ctx: Context, topic: str = _FIRST) -> None:
    """Read the rules and first strategy, with pictures

    Args:
        topic: Start with Moving, if you are new
    """
    await ctx.reply(await _lesson(ctx, topic))


@typed("rules", private=True)
async def typed_rules(ctx: Context, text: str) -> None:
    topic = topic_named(text) if text.strip() else _FIRST
    if topic is None:
        raise UnknownTopic
    await rules(ctx, topic)


@button("lesson", Cost.PAGE, private=True, secret=False)
async def next_lesson(ctx: Context, topic: str) -> None:
    post = await _lesson(ctx, topic)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


async def _lesson(ctx: Context, topic: str) -> Post:
    if topic not in LESSONS:
        raise UnknownTopic
    lesson = LESSONS[topic]
    post = Post(f"**{lesson.title}**\n{lesson.text}", rows=_topics("lesson"))
    scene = styled(lesson.scene, await ctx.core.settings.preferences(ctx.player.id))
    return await with_board(post, scene, can_attach=ctx.can_attach)
