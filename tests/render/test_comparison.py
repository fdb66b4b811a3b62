from bot.backgammon.rules import Step
from bot.render import Scene, side_by_side_png
from bot.render.board.layout import HEIGHT, PLATE, WIDTH
from tests.render.scenes import inks, match, opened, picture


def test_both_boards_appear_at_full_size_under_their_captions():
    state = match(dice=(3, 1))
    drafts = (Step(24, 21, 3), Step(24, 23, 1)), (Step(8, 5, 3), Step(6, 5, 1))
    played, best = (Scene(state, draft=draft) for draft in drafts)
    image = opened(side_by_side_png(played, best, ("Played: 24/21 24/23", "Best " * 60)))
    each, board = image.height // 2, HEIGHT - 2 * PLATE
    for bottom, draft in zip((each, 2 * each), drafts, strict=True):
        alone = picture(state, draft=draft).crop((0, PLATE, WIDTH, HEIGHT - PLATE))
        assert image.crop((0, bottom - board, WIDTH, bottom)) == alone
        caption = image.crop((0, bottom - each, WIDTH, bottom - board))
        assert len(inks(caption)) > 2
        assert len(inks(caption.crop((WIDTH - 8, 0, WIDTH, caption.height)))) == 1
