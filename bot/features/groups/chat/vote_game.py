"""What the channel sees of a vote game: its start, its board, and how everyone voted."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.backgammon.rules import Refusal, events
from bot.chat.commands.challenge import ThreadWords, open_table
from bot.chat.framework.access import table_here, table_to_show
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, relative, small
from bot.chat.framework.pager import paged, pager
from bot.chat.framework.post import Button, Post, within_limit
from bot.chat.framework.routes import Cost, button
from bot.chat.views.question import label_of, question_rows
from bot.features.groups.chat.cards import with_own_rematch
from bot.features.groups.chat.own_review import own_review_button
from bot.features.groups.chat.voting import VoteQuestion, my_vote_button
from bot.features.groups.model.votes import Count, tally
from bot.features.groups.service.votes import CHANNEL, VoteGames, is_up_for_vote, pace_of
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import Conditions
from bot.matches.model.seats import Computer
from bot.matches.model.table import Table
from bot.matches.service.requests import NoSuchMatch
from bot.narration.terms import title
from bot.narration.words import duration
from bot.runtime.i18n import Message, _, ngettext
from bot.runtime.paging import page_of

_CHOICES_SHOWN = 4
_DECISIONS_A_PAGE = 8


async def start_vote_game(
    votes: VoteGames,
    ctx: Context,
    computer: Computer,
    conditions: Conditions,
    thread: bool | None = None,
) -> None:
    def pointer(link: str) -> str:
        return _(
            "{name} starts a vote game against the computer in {thread}: {title}.",
            name=bold(ctx.player.name),
            thread=link,
            title=title(conditions.terms),
        )

    await open_table(
        ctx,
        lambda place: votes.start(place, ctx.player, computer, conditions, ctx.event_id),
        ThreadWords(_("Vote game"), pointer),
        thread,
    )


@button("vote again", Cost.TABLE)
async def rematch(votes: VoteGames, ctx: Context) -> None:
    table = await table_here(ctx)
    if not isinstance(computer := table.seats[CHANNEL.opponent], Computer):
        raise NoSuchMatch
    await start_vote_game(votes, ctx, computer, table.conditions)


async def vote_card(votes: VoteGames, item: Challenge | Table, usual: Post) -> Post:
    assert isinstance(item, Table)
    if not item.is_open:
        return await _result(votes, item, usual)
    if not is_up_for_vote(item):
        return Post(usual.text)
    last, ballot = await votes.last_tally(item), await votes.ballot(item)
    lines = [_last_vote(last)] if last else []
    if ballot.closes_at is None:
        state = _(
            "Anyone can vote: tap below, or use `/move`. Voting ends {time} after the first vote.",
            time=duration(pace_of(item)),
        )
    else:
        state = ngettext(
            "{n} vote so far. The vote closes {when}.",
            "{n} votes so far. The vote closes {when}.",
            len(ballot.votes),
            when=relative(ballot.closes_at),
        )
    _line, rows = question_rows(VoteQuestion(votes, item), at_once=False)
    rows = within_limit([*rows, [my_vote_button(_("My vote"), item)]])
    return Post("\n".join([*map(small, lines), usual.text]), rows=rows, footer=f"🗳️ {state}")


async def _result(votes: VoteGames, table: Table, usual: Post) -> Post:
    result = with_own_rematch(table, usual, "vote again")
    decisions = list((await votes.closed_votes(table)).values())
    if not decisions:
        return result
    turnout = _(
        "Voters: {voters} · Votes: {votes} · Decisions: {decisions} · Unanimous: {unanimous}",
        voters=len({vote.member for each in decisions for vote in each}),
        votes=sum(map(len, decisions)),
        decisions=len(decisions),
        unanimous=sum(len(tally(each)) == 1 for each in decisions),
    )
    above, _break, seed = result.text.rpartition("\n")
    text = f"{above}\n🗳️ {turnout}\n{small(_last_vote(tally(decisions[-1])))}\n{seed}"
    row = [Button.of(_("How we voted"), "how we voted", table, 0), own_review_button(table)]
    return replace(result, text=text, rows=[row, *result.rows])


@button("how we voted", Cost.PAGE, private=True)
async def how_we_voted(votes: VoteGames, ctx: Context, number: int) -> None:
    table = await table_to_show(ctx, "how we voted")
    decisions = await votes.closed_votes(table)
    if not decisions:
        raise Refusal(Message("Nobody voted in this match."))
    page = page_of(list(decisions), number, _DECISIONS_A_PAGE)
    actions = (await ctx.core.matches.actions(table))[: page.items[-1] + 1]
    played = await asyncio.to_thread(list, events(table.start, actions))
    lines = [paged(f"**{_('How we voted')}** · #{table.id}", page)]
    for place in page.items:
        match = played[place].before
        where = _("Game {game}, move {move}", game=match.game_number, move=match.game.moves + 1)
        roll = f" · {match.game.dice.spoken}" if match.game.dice else ""
        lines += [small(where + roll), _counts(tally(decisions[place]))]
    post = Post("\n".join(lines), rows=pager(page, "how we voted", table))
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


def _last_vote(counts: Sequence[Count]) -> str:
    return _("Last vote: {counts}", counts=_counts(counts))


def _counts(counts: Sequence[Count]) -> str:
    """Write the leading choices with their votes, from the one that was played."""
    parts = [f"`{label_of(choice)}` ×{votes}" for choice, votes in counts[:_CHOICES_SHOWN]]
    if others := sum(count.votes for count in counts[_CHOICES_SHOWN:]):
        # Translators: the number of votes for all the choices that are not listed.
        parts.append(_("others ×{votes}", votes=others))
    return " · ".join(parts)
