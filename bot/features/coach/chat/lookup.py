"""`/lookup`: a score, the match equity table, an opening or a race."""

import asyncio

from discord.app_commands import Range

from bot.backgammon.engine import match_equity
from bot.backgammon.race import Race
from bot.backgammon.rules import Refusal
from bot.chat.framework.access import NoMatchHere, audience_of, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import code_block, small
from bot.chat.framework.post import Post, Upload
from bot.chat.framework.routes import command, typed
from bot.chat.views.pictures import styled
from bot.features.coach.chat.decision import decision_post
from bot.features.coach.model.lookups import (
    LONGEST_QUESTION,
    EquityTable,
    Opening,
    RaceCount,
    Score,
    read_lookup,
)
from bot.features.coach.narration.coaching import race_lines
from bot.features.coach.narration.lookups import (
    KEY_TO_A_RACE,
    KEY_TO_A_SCORE,
    race_verdict,
    score_lines,
    score_title,
)
from bot.features.coach.service.lookups import Lookups
from bot.matches.model.access import Audience
from bot.render import Scene, match_equity_chart
from bot.runtime.i18n import Message, _

_TABLE_SIZE = 11


@command("lookup", private=True)
async def look_up(
    lookups: Lookups, ctx: Context, question: Range[str, 1, LONGEST_QUESTION]
) -> None:
    """Look up a score, the match equity table, an opening or a race

    Args:
        question: For example: 2-away 4-away, table, 62, 31 43, race, or race 70 76
    """
    lookup, public = read_lookup(question), audience_of(ctx) is Audience.CHANNEL
    await lookups.check(lookup, ctx.player.id, ctx.place.channel_id if public else None)
    match lookup:
        case Score():
            post = _figures(score_title(lookup), score_lines(lookup), KEY_TO_A_SCORE)
        case EquityTable():
            post = await _table_post()
        case Opening():
            await ctx.defer()
            post = await _opening_post(lookups, ctx, lookup, public)
        case RaceCount(None):
            post = await _race_here(ctx)
        case RaceCount(race):
            assert race is not None
            # Translators: these two head the rows of a narrow table. At most 12 letters.
            lines = race_lines(race, (_("On roll"), _("Opponent")))
            note = _("Pips alone do not show stacks and gaps, so none are counted.")
            post = _figures(race_verdict(race), lines, f"{note} {KEY_TO_A_RACE}")
    await ctx.reply(post)


@typed("lookup", private=True)
async def typed_look_up(lookups: Lookups, ctx: MessageContext, text: str) -> None:
    question = text.removeprefix("question:")
    await look_up(lookups, ctx, question if len(question) <= LONGEST_QUESTION else "")


def _figures(title: str, lines: list[str], key: object) -> Post:
    return Post("\n".join([f"**{title}**", code_block("\n".join(lines)), small(str(key))]))


async def _table_post() -> Post:
    aways = range(1, _TABLE_SIZE + 1)
    equities = [[match_equity(mine, theirs) for theirs in aways] for mine in aways]
    png = await asyncio.to_thread(match_equity_chart, equities)
    title = _("The chance of winning a match from each score, between equal players")
    note = _(
        "Kazaross XG2 table. A score with a 1 is the Crawford game. "
        "For more, look up one score, such as `2-away 4-away`."
    )
    return Post(f"**{title}**\n{small(note)}", Upload("match-equity.png", png, title))


async def _opening_post(lookups: Lookups, ctx: Context, opening: Opening, public: bool) -> Post:
    server_id = ctx.place.server_id
    match, hint, played = await lookups.opening(opening, server_id, ctx.player.id, public=public)
    if played is None:
        heading = _("The opening roll, in a single game")
    else:
        heading = _(
            "The reply to {roll} played `{play}`, in a single game",
            roll=opening.first.spoken,
            play=played,
        )
    scene = styled(Scene(match), await ctx.core.settings.preferences(ctx.player.id))
    return await decision_post(scene, hint, heading=heading)


async def _race_here(ctx: Context) -> Post:
    try:
        game = (await table_here(ctx)).match.game
    except NoMatchHere:
        race = None
    else:
        race = Race.of(game.position)
    if race is None:
        raise Refusal(
            Message(
                "There is no race to count in this channel. "
                "Give the pips, the roller's first: `race 70 76`."
            )
        )
    lines = race_lines(race, (game.turn.label, game.turn.opponent.label))
    # Once the dice are thrown the cube is not the question, and the count's rule does not hold.
    title = _("{color} is on roll.", color=game.turn.label)
    return _figures(title if game.dice else f"{title} {race_verdict(race)}", lines, KEY_TO_A_RACE)
