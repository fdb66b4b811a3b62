"""Draws a scene."""

from bot.backgammon.rules import BAR, OFF, Color, Phase, Position, pip_count
from bot.render.board.backdrop import empty_board
from bot.render.board.canvas import Canvas
from bot.render.board.checkers import Checker, Mark, Slab, Tally, Token
from bot.render.board.dice import Die, DoublingCube
from bot.render.board.guide import HOME_LABEL_POINTS, HomeLabel
from bot.render.board.labels import Inscription, Notice, Prompt
from bot.render.board.layout import (
    HALF,
    HEIGHT,
    LANE,
    MIDDLE,
    PLATE,
    ROW,
    ROWS,
    SLAB,
    WIDTH,
    Layout,
    is_near,
    stacked,
)
from bot.render.board.roster import draw_roster
from bot.render.board.stacks import Trace, moved_stack, stack
from bot.render.drawing.names import legible
from bot.render.scene import MOVERS, Scene
from bot.render.text import captions
from bot.render.themes import theme_for
from bot.runtime.i18n import _

_BAR_ROWS = 3
_NAME_LEFT = 66
_NAME_ROOM = 376
_NO_TRACE = Trace.of(())


def board_png(scene: Scene, *, quickly: bool = False) -> bytes:
    """Return the board as a file. `quickly` gives the same pixels sooner, in a larger one."""
    canvas = draw_board(scene)
    roster = draw_roster(canvas.backdrop, scene.roster) if scene.roster else None
    return canvas.png(roster, quickly=quickly)


def draw_board(scene: Scene) -> Canvas:
    layout = Layout(scene.home_on_right)
    canvas = Canvas(empty_board(theme_for(scene.theme), layout, scene.guide))
    mover, steps = scene.marked_play
    trace = Trace.of(steps)
    position = scene.position
    if scene.guide:
        _home_label(canvas, layout, position)
    for color, seen in ((scene.seat, position), (scene.seat.opponent, position.flipped())):
        near, side = color is scene.seat, seen.mine
        own_trace, times_hit = (trace, 0) if color is mover else (_NO_TRACE, len(trace.hits))
        _points(canvas, layout, color, seen, near, own_trace)
        _bar(canvas, layout, color, side[BAR], near, own_trace.left[BAR], times_hit)
        _tray(canvas, layout, color, side[OFF], near, own_trace.landed[OFF])
        _plate(canvas, scene, color, pip_count(side))
    _cube(canvas, layout, scene)
    _lane(canvas, layout, scene)
    return canvas


def _points(
    canvas: Canvas, layout: Layout, color: Color, seen: Position, near: bool, trace: Trace
) -> None:
    side = seen.mine
    for place in range(1, BAR):
        marked = place in trace.left or place in trace.hits
        # The marks of an older play must not cover checkers that have arrived since.
        if side[place] or (marked and not seen.opposing(place)):
            point = place if near else BAR - place
            sprites = moved_stack(color, side[place], ROWS, place, trace)
            canvas.pile(sprites, layout.point(point), is_near(point))


def _bar(
    canvas: Canvas, layout: Layout, color: Color, count: int, near: bool, left: int, hit: int
) -> None:
    """Checkers wait beside the board they must enter, piled outward from the middle."""
    for row, sprite in enumerate(stack(color, count, _BAR_ROWS, (Mark.VICTIM,) * hit, left)):
        if isinstance(sprite, Checker):
            sprite = sprite._replace(on_bar=True)
        canvas.stamp(sprite, layout.bar, stacked(not near, ROWS - 1 - row))


def _tray(
    canvas: Canvas, layout: Layout, color: Color, count: int, near: bool, landed: int
) -> None:
    for index in range(count):
        slab = Slab(color, landed=index >= count - landed)
        canvas.stamp(slab, layout.tray, stacked(near, index, SLAB, inset=4))
    if count:
        canvas.stamp(Tally(count), layout.tray, stacked(near, 0, Tally.size[1], 6 + count * SLAB))


def _plate(canvas: Canvas, scene: Scene, color: Color, pips: int) -> None:
    theme, match = canvas.theme, scene.match
    y = HEIGHT - PLATE // 2 if color is scene.seat else PLATE // 2
    canvas.stamp(Token(color), 12, y - Token.size[1] // 2)
    x = WIDTH - 14
    if match.terms.is_match:
        x -= canvas.figure(x, y + 3, f"/{match.terms.length}", 30, theme.muted)
    else:
        # Translators: points of the score, after a number, in about 4 letters.
        x -= canvas.figure(x, y + 3, _("pts"), 30, theme.muted, room=80) + 2
    x -= canvas.figure(x, y - 1, str(captions.score(match)[color]), 42, theme.text, room=90)
    x = min(x - 16, WIDTH - 156)
    x -= canvas.figure(x, y + 3, captions.pips(pips), 30, theme.muted, room=160)
    asked = captions.prompt(match)
    if scene.roster and not any(e.is_awaited and e.role is MOVERS[color] for e in scene.roster):
        asked = None  # a chouette may wait for someone other than the captain
    prompt = Prompt(asked[1]) if asked and asked[0] is color else None
    room = min(_NAME_ROOM, x - _NAME_LEFT - 20 - (prompt.size[0] if prompt else 0))
    name = legible(scene.names[color], color.label)
    width = canvas.name(_NAME_LEFT, y, name, 36, room)
    if prompt:
        canvas.hang(prompt, _NAME_LEFT + width + 10, y)


def _home_label(canvas: Canvas, layout: Layout, position: Position) -> None:
    """Left out where a tall stack, or the mark above one, would cover a part of it."""
    heights = (position.mine[point] + position.opposing(point) for point in HOME_LABEL_POINTS)
    if max(heights) < ROWS - 1:
        left = min(map(layout.point, HOME_LABEL_POINTS))
        # Translators: points 6 to 1, the home board. On the board, in about 13 letters.
        canvas.stamp(HomeLabel(_("Your home")), left, stacked(True, ROWS - 1))


def _cube(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    """Draw the cube on the bar: in the middle, or at its owner's end."""
    game = scene.match.game
    if not scene.shows_cube or game.phase is Phase.DOUBLED:
        return
    owner = game.cube.owner
    y = MIDDLE - ROW // 2 if owner is None else stacked(owner is scene.seat, 0)
    canvas.stamp(DoublingCube(game.cube.value), layout.bar, y)


def _lane(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    """The terms on the left and the dice on the right. A notice never hides the dice."""
    match, game, y = scene.match, scene.match.game, MIDDLE - LANE // 2
    dice, width = scene.dice, Die.size[0]
    notice = captions.notice(match)
    if notice:
        offered = 2 * game.cube.value if game.phase is Phase.DOUBLED else 0
        canvas.stamp(Notice(*notice, offered), layout.left_half if dice else layout.right_half, y)
    if not (notice and dice):
        badge = " · ".join(captions.badges(match))
        canvas.stamp(Inscription(captions.title(match.terms), badge), layout.left_half, y)
    x = layout.right_half + (HALF - len(dice) * width) // 2
    for index, (face, used) in enumerate(dice):
        canvas.stamp(Die(game.turn, face, used), x + index * width, y)
