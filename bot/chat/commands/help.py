"""Help, and the rules."""

from discord import app_commands

from bot.chat.framework.context import Context
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.views.pictures import styled, with_board
from bot.i18n import Message
from bot.narration.lessons import LESSONS, topic_named
from bot.rules import Refusal

_HELP = """\
**Backgammon in three steps**
1. `/challenge` a friend, or name me to play the computer. Your friend taps **Accept**.
2. I roll, and post the board for whoever is on turn. Your checkers run from 24 down to 1.
3. Play your two dice, writing each step as from/to. With a 3-1, `/move 8/5 6/5` moves one \
checker from 8 to 5 and another from 6 to 5. Or press **Tap to move**, and type nothing.

{typing}

**In a match** `/move` `/roll` `/double` `/take` `/drop` `/beaver` `/resign` `/board`
**Slow games** `/matches` `/pause` `/resume` `/claim` `/abort` `/stop`
**Records** `/leaderboard` `/stats` `/history` `/replay` `/export` `/position`
**Coach** `/hint` `/analyze`
**Fair dice** `/verify` `/dice`
**Settings** `/preferences` `/privacy`, and for moderators `/config` `/void`

New to the game? `/rules` teaches it, with pictures:"""


def _topics(verb: str) -> list[Button]:
    return [Button.of(lesson.title, verb, None, key) for key, lesson in LESSONS.items()]


@command("help", private=True)
async def help_(ctx: Context) -> None:
    """Learn how to start a match and make your first move"""
    assert ctx.app.client.user is not None
    typing = f"Commands also work after my name: {ctx.app.client.user.mention} `move 8/5 6/5`."
    if ctx.app.client.intents.message_content:
        typing = "On your turn you can just type `8/5 6/5`. Commands also work after `!`."
    post = Post(_HELP.format(typing=typing), rows=in_rows(_topics("rules"), 4))
    await ctx.reply(post)


@button("rules", private=True)
@command("rules", private=True)
@app_commands.choices(
    topic=[app_commands.Choice(name=lesson.title, value=key) for key, lesson in LESSONS.items()]
)
async def rules(ctx: Context, topic: str = next(iter(LESSONS))) -> None:
    """Learn the rules, with pictures

    Args:
        topic: Start with movement, if you are new
    """
    await ctx.reply(await _lesson(ctx, topic))


@typed("rules", private=True)
async def typed_rules(ctx: Context, text: str) -> None:
    """Words that name no topic get the first lesson, whose buttons lead to the rest."""
    await rules(ctx, topic_named(text) or next(iter(LESSONS)))


@typed("help", private=True)
async def typed_help(ctx: Context, _text: str) -> None:
    await help_(ctx)


@button("lesson", Cost.PAGE, private=True)
async def next_lesson(ctx: Context, topic: str) -> None:
    await ctx.update(await _lesson(ctx, topic))


async def _lesson(ctx: Context, topic: str) -> Post:
    if topic not in LESSONS:
        raise Refusal(Message("I have no such topic. `/rules` lists them."))
    lesson = LESSONS[topic]
    post = Post(f"**{lesson.title}**\n{lesson.text}", rows=in_rows(_topics("lesson"), 4))
    # The lesson speaks of left and right, so only the theme is the reader's.
    preferences = (await ctx.service.choices.preferences(ctx.player.id))._replace(home="auto")
    return await with_board(post, styled(lesson.scene, preferences), can_attach=ctx.can_attach)
