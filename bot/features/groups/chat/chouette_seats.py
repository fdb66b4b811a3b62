"""What a chouette's members do in private: answer a double, pick cubes, and come and go."""

from discord import ButtonStyle

from bot.backgammon.rules import CUBE_ACTIONS, Action, Beaver, Double, Drop, Phase, Refusal, Take
from bot.backgammon.rules.chouette import BOX, TEAM
from bot.chat.delivery.boards import played
from bot.chat.delivery.requests import show_request
from bot.chat.framework.access import request_at, request_here, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.markup import one_line
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button
from bot.features.groups.chat.chouette_cards import join_button, stop_button
from bot.features.groups.service.chouettes import Chouettes
from bot.matches.model.seats import name_of
from bot.matches.model.table import Table
from bot.matches.service.boards import REDRAW
from bot.matches.service.chouette import member_of
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import Message, _


async def answer_unseen(ctx: Context, table: Table, action: Action) -> bool:
    """Take a member's cube action, and tell only them until the team has decided."""
    if not (table.chouette and isinstance(action, Double | Take | Drop | Beaver)):
        return False
    after = await ctx.core.turns.say(request_at(ctx, table), action)
    ctx.answer_privately()
    if isinstance(action, Double):
        text = _(
            "You double. I will ask the box when the captain has decided. Until then, **Roll** "
            "takes your double back."
        )
    else:
        words = {Take(): _("You take."), Drop(): _("You drop."), Beaver(): _("You beaver.")}
        text = words[action] + " " + _("You can change that until everyone has answered.")
    await _acknowledge(ctx, table, after, Post(text))
    return True


async def _acknowledge(ctx: Context, before: Table, after: Table, note: Post) -> None:
    """Show the next board if there is one, and otherwise the private `note`."""
    if after.revision != before.revision:
        await played(ctx, after)
        return
    await ctx.core.outbox.put(REDRAW, after.id, after.place)
    await _in_private(ctx, note)


async def _in_private(ctx: Context, post: Post) -> None:
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


@button("pick cubes", Cost.PLAY, private=True, secret=False)
async def pick_cubes(ctx: Context, picked: int) -> None:
    """Let the box choose members. `picked` has a bit for each member's number."""
    table = await table_here(ctx)
    color = seat_of(table, request_at(ctx, table))
    if table.chouette is None or color is not BOX:
        raise Refusal(Message("That button is for someone else."))
    on_turn(table, color)
    board = table.match
    cubes = [stake for stake in table.chouette.open_cubes(board) if stake.said is None]
    names = []
    for number, stake in enumerate(cubes, 1):
        bit = 1 << stake.member
        name = one_line(name_of(table.members[stake.member]))
        label = f"{'✓ ' if picked & bit else ''}{number}. {name} ({stake.cube.value * 2})"
        style = ButtonStyle.primary if picked & bit else ButtonStyle.secondary
        names.append(Button.of(label, "pick cubes", table, picked ^ bit, style=style))
    actions = {"double": _("Double these")}
    if board.game.phase is Phase.DOUBLED:
        actions = {"take": _("Take these"), "drop": _("Drop these")}
        actions |= {"beaver": _("Beaver these")} if table.terms.beavers else {}
    go = [
        Button.of(
            label, "some cubes", table, word, picked, style=ButtonStyle.success, disabled=not picked
        )
        for word, label in actions.items()
    ]
    await _in_private(ctx, Post(_("Pick the players first."), rows=[*in_rows(names, 2), go]))


@button("some cubes", Cost.PLAY)
async def some_cubes(ctx: Context, word: str, picked: int) -> None:
    table = await table_here(ctx)
    only = [member for member in range(len(table.members)) if picked >> member & 1]
    await played(ctx, await ctx.core.turns.say(request_at(ctx, table), CUBE_ACTIONS[word], only))


@button("cube stop", Cost.TABLE, private=True, secret=False)
async def cube_stop(chouettes: Chouettes, ctx: Context) -> None:
    table = await table_here(ctx)
    after = await chouettes.ask_for_stop(request_at(ctx, table))
    note = Post(_("Before the team's next roll, I will ask you whether you double."))
    await _acknowledge(ctx, table, after, note)


@button("my seat", Cost.PAGE, private=True, secret=False)
async def my_seat(ctx: Context) -> None:
    await _in_private(ctx, _seat(ctx, await table_here(ctx)))


def _seat(ctx: Context, table: Table) -> Post:
    if table.is_open and not table.involves(ctx.player.id):
        return Post(_("You have no seat yet."), rows=[[join_button(table)]])
    chouette, member = member_of(table, request_at(ctx, table))
    stake, buttons = chouette.stake_of(member), []
    is_in_team = stake is not None and stake.points is None
    if member == chouette.box:
        lines = [_("You are the box. You play against everyone, and you finish this game.")]
    elif member == chouette.captain:
        lines = [_("You are the captain. You move for the team.")]
    elif is_in_team:
        lines = [_("You are in the team. The captain moves, and you may give advice.")]
    else:
        lines = [_("You are not in this game.")]
    if stake and is_in_team:
        follows = member not in chouette.alone
        lines.append(
            _("You double when the captain does.") if follows else _("You double only by yourself.")
        )
        if stake.game_on(table.match).why_no_double(TEAM) is None:
            buttons.append(stop_button(table))
        label = _("Double only by myself") if follows else _("Double with the captain")
        buttons.append(Button.of(label, "follow captain", table, not follows))
    if member in chouette.staying:
        lines.append(_("If you leave, you keep your score, and you can join again."))
        label = _("Leave after this game") if is_in_team or member == chouette.box else _("Leave")
        buttons.append(Button.of(label, "leave chouette", table, False))
    else:
        lines.append(_("You will not be in the next game."))
        buttons.append(join_button(table))
    if stake and is_in_team and not stake.is_away:
        # Translators: a button. Your cube follows the captain's for the rest of this game.
        buttons.append(Button.of(_("Step away now"), "leave chouette", table, True))
    if member in chouette.staying and not table.match.stopping:
        buttons.append(Button.of(_("Make this the last game"), "last game", table))
    return Post("\n".join(lines), rows=in_rows(buttons, 1))


@button("follow captain", Cost.TABLE, private=True, secret=False)
async def follow_captain(chouettes: Chouettes, ctx: Context, follows: bool) -> None:
    await _in_private(ctx, _seat(ctx, await chouettes.follow(await request_here(ctx), follows)))


@button("leave chouette", Cost.TABLE)
async def leave(chouettes: Chouettes, ctx: Context, at_once: bool) -> None:
    await played(ctx, await chouettes.leave(await request_here(ctx), at_once=at_once))


@button("last game", Cost.TABLE)
async def last_game(ctx: Context) -> None:
    await show_request(ctx, await ctx.core.turns.stop(await request_here(ctx)))
