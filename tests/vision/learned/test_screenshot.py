"""One picture in a look that nobody described. LOOK_SEEDS=300 runs the long form."""

import io
import os
import random

import pytest
from PIL import Image, ImageDraw

from bot.board import Edge, State
from bot.looks import read_picture
from bot.looks.learned import Learned
from bot.vision.screenshot import Extent
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.images import load_image
from calibration.pixels import from_image, to_image
from tests.support.learned.other_grids import other_grid
from tests.support.learned.painter import MadeUpLook, Minefield, game_in_progress, plain_look
from tests.support.outside import labels_in, needs_shared

SEEDS = int(os.environ.get("LOOK_SEEDS", 14))
BOARD = (
    "..1#####",
    "..2F####",
    "..2F####",
    "..113###",
    "....1###",
    "11212###",
    "########",
)


def read(image, extent=Extent.ANY):
    return read_picture(from_image(image), extent=extent).shot


def share_read(reader, image, truth):
    """Fails on a wrong grid or a wrong tile. A refusal reads nothing."""
    try:
        board = reader(image).board
    except NoBoardError:
        return 0
    assert (board.columns, board.rows) == (len(truth[0]), len(truth))
    pairs = [it for it in zip("".join(board.lines), "".join(truth), strict=True) if it[1] != "?"]
    assert not [pair for pair in pairs if pair[0] not in (pair[1], "?")]
    return sum(seen == true for seen, true in pairs) / len(pairs)


def by_learned(image):
    return Learned().read_saved(from_image(image), 1, Extent.ANY).shot


def degraded(image, scale=0.8, quality=70):
    image.resize([round(scale * it) for it in image.size]).save(
        file := io.BytesIO(), "JPEG", quality=quality
    )
    return Image.open(file)


@needs_shared
def test_other_peoples_games_are_read_and_never_misread_when_degraded():
    labels = [it for it in labels_in("looks") + labels_in("classic") if it["look"] == "other"]
    images = [(to_image(load_image(it["path"])), it["board"]) for it in labels]
    assert all(share_read(by_learned, *it) >= 0.95 for it in images) and len(images) == 15
    assert (
        sum(share_read(by_learned, degraded(image), truth) >= 0.9 for image, truth in images[::3])
        >= 4
    )


def test_made_up_looks_are_read_and_never_misread():
    boards = [game_in_progress(seed).lines for seed in range(SEEDS)]
    shares = [share_read(read, MadeUpLook(seed).paint(it), it) for seed, it in enumerate(boards)]
    assert sum(share >= 0.95 for share in shares) >= 0.9 * SEEDS


@pytest.mark.parametrize("seed", [21, 62])
def test_a_look_that_takes_the_game_for_a_part_of_its_own_is_overruled(seed):
    truth = game_in_progress(seed).lines
    shot = read(MadeUpLook(seed).paint(truth))
    assert (shot.calibration.look, shot.board.lines) == ("learned", truth)


def test_other_grids_are_not_taken_for_minesweeper():
    for seed in range(SEEDS):
        with pytest.raises(NoBoardError, match="typed as text"):
            by_learned(other_grid(seed))


def test_a_fresh_board_proves_nothing():
    with pytest.raises(NoBoardError, match=r"grid of 8 x 7 .* open one tile"):
        read(plain_look().paint(["#" * 8] * 7))


def test_a_wall_of_numbers_that_fits_either_side_is_settled_by_their_ground_or_refused():
    look, wall = plain_look(), ("...1####",) * 7
    assert read(look.paint(wall)).board.lines == wall
    look = plain_look()
    look.tints = [look.opened - (70, 10, 50)] * 8
    with pytest.raises(NoBoardError, match="covered as well as opened"):
        read(look.paint(wall))


def test_a_few_blanks_are_told_by_the_numbers_around_them_if_those_have_other_grounds():
    look = plain_look()
    look.tints = [look.opened - (70, 10, 50)] * 8
    truth = ("########", "####2###", "#2212###", "#1..112#", "#211..2#", "###2112#", "########")
    assert read(look.paint(truth)).board.lines == truth


def test_a_covered_patch_amid_numbers_is_covered_where_a_flood_looks_otherwise():
    look = plain_look()
    look.tints = [look.opened - (70, 10, 50)] * 8
    rest = ("#3#2..11", "14#3..1#", "#2#2.122", "#222.1#1", "#1#11232", "#1111#2#")
    truth = ("#1......", "2311....", *rest)
    assert read(look.paint(truth)).board.lines == truth


def test_numbers_that_no_layout_fits_are_refused():
    with pytest.raises(NoBoardError, match="no layout of mines fits"):
        read(plain_look().paint([*BOARD[:3], "..413###", *BOARD[4:]]))


def test_a_glyph_that_is_no_digit_is_named_where_the_rules_leave_no_choice():
    look = plain_look()
    look.symbols = {"2": "X"}
    truth = ("......1#", ".111..11", ".1#211..", ".112#1..", "...111..", "11......", "#1......")
    assert read(look.paint(truth)).board.lines == truth


def test_a_cropped_board_has_a_cut_edge_and_is_not_played():
    look = plain_look()
    image = look.paint(BOARD)
    part = image.crop((0, 0, look.centre((7, 0))[0], image.height))
    board = read(part).board
    assert board.lines == tuple(it[:7] for it in BOARD) and board.cut_edges == {Edge.RIGHT}
    assert not read(part, Extent.KNOWN_WHOLE).board.cut_edges
    with pytest.raises(HiddenBoardError, match="cut off"):
        Learned().find(from_image(part))


@pytest.mark.parametrize("past_the_seam", [-3, 0, 2, 12])
def test_a_window_over_whole_columns_leaves_a_cut_edge(past_the_seam):
    look = plain_look()
    image = look.paint(BOARD)
    image.paste("white", (look.centre((6.5, 0))[0] + past_the_seam, 0, *image.size))
    assert read(image).board.cut_edges == {Edge.RIGHT}


def test_blanks_that_merge_with_the_page_leave_that_edge_in_doubt():
    look = plain_look()
    look.has_seams, look.page = False, look.opened
    board = read(look.paint([*BOARD[:5], "....1###"])).board
    assert board.cut_edges == {Edge.LEFT}


def test_a_flag_may_be_only_a_colour_unless_either_colour_could_be_the_flag():
    look = plain_look()
    look.flag = "colour"
    assert read(look.paint(BOARD)).board.lines == BOARD
    late = ("......1#", ".111..11", ".1F211..", ".112F1..", "...111..", "11......", "F1......")
    assert share_read(read, look.paint(late), late) < 1


def test_a_pointer_over_a_tile_is_no_flag():
    look = plain_look()
    image, (x, y) = look.paint(BOARD), look.centre((6, 3))
    ImageDraw.Draw(image).polygon((x - 4, y - 8, x + 7, y + 4, x - 4, y + 8), "white", "black")
    assert read(image).board.lines == (*BOARD[:3], "..113#?#", *BOARD[4:])


def test_shown_mines_are_a_loss_and_a_cleared_board_is_a_win():
    game = Minefield(random.Random(1), 9, 9)
    game.dig(game.start)
    game.is_lost = True
    lost = read(plain_look().paint(game.lines))
    assert (lost.board.lines, lost.state) == (game.lines, State.LOST)
    game.is_lost, game.opened = False, game.around.keys() - game.mines
    won = read(plain_look().paint(game.lines))
    assert (won.board.lines, won.state) == (game.lines, State.WON)


def test_tiles_need_not_be_square():
    look = plain_look()
    look.row_pitch = 27
    grid = read(look.paint(BOARD)).calibration.grid
    assert grid.centre((7, 6)) == pytest.approx(look.centre((7, 6)), abs=1)


def test_a_question_mark_on_opened_ground_is_not_taken_for_covered():
    look = plain_look()
    look.symbols = {"3": "?"}
    assert read(look.paint(BOARD)).board.lines[3] == "..11?###"
    look = plain_look()
    look.flag, look.symbols = "F", {"F": "?"}
    assert read(look.paint(BOARD)).board.lines == tuple(it.replace("F", "#") for it in BOARD)


def test_the_rules_never_give_two_different_glyphs_one_number():
    look = plain_look()
    look.symbols = {"2": "X", "4": "L"}
    drawn = ("......1#", ".111..11", ".1#211..", ".114#1..", "...111..", "11......", "#1......")
    lines = read(look.paint(drawn)).board.lines
    assert {lines[2][3], lines[3][3]} == {"2", "?"}
