"""The channel's decision as a question, which each voter answers in private."""

from contextlib import suppress

from bot.backgammon.rules import Choice, Refusal
from bot.chat.framework.access import open_here, request_at
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold_names, relative, small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import Question, Steps
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.question import label_of, question_rows
from bot.features.groups.model.votes import VOTE_GAME
from bot.features.groups.service.votes import CHANNEL, VoteClosed, VoteGames, is_up_for_vote
from bot.matches.model.table import Table
from bot.matches.service.boards import REDRAW
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore
from bot.narration.standing import prompt
from bot.narration.words import names_of
from bot.render import Scene
from bot.runtime.i18n import Message, _

_KIND = "vote"


class VoteQuestion(Question):
    def __init__(self, votes: VoteGames, table: Table) -> None:
        super().__init__(_KIND, f"{table.id}.{table.version}", table.match, Message("Vote game"))
        self._votes = votes
        self.about = self._table = table

    async def show(self, ctx: Context, steps: Steps = (), die: int = 0) -> None:
        ctx.answer_privately()
        table, preferences = self._table, await ctx.core.settings.preferences(ctx.player.id)
        line, rows = question_rows(self, steps, die, at_once=not preferences.confirm_taps)
        lines = [prompt(table.match, bold_names(table)[CHANNEL]), line]
        member = table.member_number(ctx.player.id)
        # The answer to a typed message is public, and so must not give away an earlier vote.
        if not (steps or isinstance(ctx, MessageContext)):
            standing = (await self._votes.ballot(table)).votes
            lines += [_your_vote(vote.choice) for vote in standing if vote.member == member]
        scene = Scene(table.match, names_of(table), CHANNEL, table.progress.last_play, draft=steps)
        post = Post("\n".join(filter(None, lines)), rows=rows)
        post = await with_board(post, styled(scene, preferences), can_attach=ctx.can_attach)
        await _show(ctx, post)

    async def answer(self, ctx: Context, choice: Choice) -> None:
        table = self._table
        request = request_at(ctx, table)._replace(version=table.version)
        ctx.answer_privately()
        ballot = await self._votes.vote(request, choice)
        if ballot.closes_at is None:
            note, rows = _("Everyone has voted, so the vote has closed."), []
        else:
            note = _(
                "You can change it until the vote closes {when}.", when=relative(ballot.closes_at)
            )
            rows = [[my_vote_button(_("Change my vote"), table)]]
            # Only the board's count and time change, so no new post is owed.
            await ctx.core.outbox.put(REDRAW, table.id, table.place)
        await _show(ctx, Post(f"{_your_vote(choice)}\n{small(note)}", rows=rows))

    async def hint(self, ctx: Context) -> None:
        raise Refusal(Message("There are no hints in a vote game. You get your PR at its end."))


class VoteAsker:
    kinds = (_KIND,)

    def __init__(self, votes: VoteGames, store: MatchStore) -> None:
        self._votes = votes
        self._store = store

    async def open_to(self, player_id: int, channel_id: int) -> Question | None:
        with suppress(DamagedMatch):
            found = await self._store.open_in(channel_id)
            if isinstance(found, Table) and found.origin == VOTE_GAME:
                # The lock waits for a turn of the computer's that is being saved.
                async with self._store.locked_table(found.id) as table:
                    return VoteQuestion(self._votes, table) if is_up_for_vote(table) else None
        return None

    async def find(self, ctx: Context, kind: str, key: str) -> Question:
        question = await self.open_to(ctx.player.id, ctx.place.channel_id)
        if question is None or question.key != key:
            raise VoteClosed
        return question


def my_vote_button(label: str, table: Table) -> Button:
    return Button.of(label, "my vote", table)


@button("my vote", Cost.PAGE, private=True)
async def my_vote(votes: VoteGames, ctx: Context) -> None:
    table = await open_here(ctx)
    if not (isinstance(table, Table) and is_up_for_vote(table) and table.version == ctx.version):
        raise VoteClosed
    await VoteQuestion(votes, table).show(ctx)


def _your_vote(choice: Choice) -> str:
    return "🗳️ " + _("Your vote: `{choice}`", choice=label_of(choice))


async def _show(ctx: Context, post: Post) -> None:
    """Replace the private message that was clicked. The channel's board stays as it is."""
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)
