import random

import pytest
from PIL import Image, ImageDraw

from bot.board import GOOGLE_LEVELS, Level
from bot.practice.paint.looks import DARK, Style
from bot.vision.google.screenshot import read_screenshot
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.google.locate import find_boards
from calibration.pixels import from_image
from tests.support.not_boards import NOT_BOARDS
from tests.support.pictures import compressed, fresh, half_played, picture

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
SCREEN = 1100, 800


def found(image):
    return [board.grid for board in find_boards(from_image(image))]


def assert_on(grid, field):
    assert grid.field == pytest.approx(field, abs=1.01)


@pytest.mark.parametrize("sharp", [True, False])
@pytest.mark.parametrize("scale", [0.5, 0.67, 1, 1.1, 1.25, 1.75, 3])
def test_any_zoom_gives_the_grid_to_a_pixel(scale, sharp):
    image, field = picture(half_played(HARD, 1), HARD, Style(scale, sharp=sharp), at=(37, 53))
    (grid,) = found(image)
    assert (grid.columns, grid.rows) == (24, 20)
    assert grid.pitch == pytest.approx(25 * scale, abs=0.06)
    assert_on(grid, field)


def test_a_custom_grid_of_100_by_100_is_found_with_its_counter():
    level = Level(100, 100, 1873)
    image, field = picture(fresh(level), level, Style(0.75))
    shot = read_screenshot(from_image(image))
    assert (shot.board.columns, shot.board.rows, shot.mines) == (100, 100, 1873)
    assert_on(shot.calibration.grid, field)


@pytest.mark.parametrize("colour", ["#AAD751", "#A2D149", "#4A752C", "#E5C29F", "#90CAF9"])
@pytest.mark.parametrize("level", [MEDIUM, Level(20, 12, 30)])
def test_wallpaper_in_the_games_own_colours_is_not_taken_for_tiles(colour, level):
    behind = Image.new("RGB", SCREEN, colour)
    image, field = picture(half_played(level, 2, 0.3), level, at=(211, 97), behind=behind)
    (grid,) = found(image)
    assert_on(grid, field)


def test_the_dark_theme_is_found_on_a_dark_page():
    behind = Image.new("RGB", SCREEN, "#202124")
    image, field = picture(half_played(HARD, 3), HARD, Style(theme=DARK), behind=behind)
    assert_on(found(image)[0], field)


def test_two_boards_come_largest_first_and_the_choice_is_said():
    image, small = picture(fresh(EASY), EASY, at=(5, 40), behind=Image.new("RGB", SCREEN))
    image, large = picture(half_played(HARD, 4), HARD, at=(480, 90), behind=image)
    first, second = (read_screenshot(from_image(image), choice) for choice in (1, 2))
    assert_on(first.calibration.grid, large)
    assert_on(second.calibration.grid, small)
    assert "2 boards" in first.notes[0]
    assert "--board" in first.notes[0]


def test_thumbnails_do_not_stand_in_for_a_board_that_is_cut_off():
    thumbnail, _ = picture(half_played(EASY, 5), EASY, Style(0.4), at=(0, 0))
    behind = Image.new("RGB", SCREEN, "white")
    for y in (10, 270, 530):
        behind.paste(thumbnail, (820, y))
    image, field = picture(fresh(HARD), HARD, at=(60, 60), behind=behind)
    assert_on(found(image)[0], field)
    with pytest.raises(HiddenBoardError):
        found(picture(fresh(HARD), HARD, at=(60, 400), behind=behind)[0])


@pytest.mark.parametrize("tight", [0, 3])
def test_a_crop_may_lack_the_header_and_a_few_pixels(tight):
    image, field = picture(half_played(MEDIUM, 6), MEDIUM)
    box = field.left + tight, field.top + tight, field.right - tight, field.bottom - tight
    assert_on(found(image.crop(box))[0], (-tight, -tight, field.width, field.height))


@pytest.mark.parametrize("hidden", [10, 25, 62, 150, 260])
@pytest.mark.parametrize("side", ["left", "right", "top", "bottom"])
@pytest.mark.parametrize("board", [fresh(HARD), half_played(HARD, 7)], ids=["fresh", "played"])
def test_a_board_that_is_partly_covered_is_never_a_smaller_one(board, side, hidden):
    image, (left, top, width, height) = picture(board, HARD)
    cover = {
        "left": (0, 0, left + hidden - 1, image.height),
        "right": (left + width - hidden, 0, image.width, image.height),
        "top": (0, 0, image.width, top + hidden - 1),
        "bottom": (0, top + height - hidden, image.width, image.height),
    }
    ImageDraw.Draw(image).rectangle(cover[side], "#F1F3F4")
    try:
        shot = read_screenshot(from_image(image))
    except HiddenBoardError as error:
        assert "cut off or covered" in str(error)
    else:
        assert (shot.board.columns, shot.board.rows) == (24, 20)
        assert shot.obscured


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", NOT_BOARDS)
def test_no_board_is_found_where_there_is_none(kind, seed):
    image = compressed(NOT_BOARDS[kind](random.Random(seed)), 70 if seed % 2 else None)
    with pytest.raises(NoBoardError):
        read_screenshot(from_image(image))


@pytest.mark.parametrize("size", ["8x6/5", "5x5/3"])
def test_the_tile_under_the_pointer_does_not_end_a_small_field(size):
    level = Level.parse(size)
    clean, field = picture(fresh(level), level)
    pitch = field.width // level.columns
    for (column, row), _ in fresh(level).tiles():
        left, top = field.left + column * pitch, field.top + row * pitch
        image, tile = clean.copy(), (left, top, left + pitch - 1, top + pitch - 1)
        ImageDraw.Draw(image, "RGBA").rectangle(tile, "#ffffff40")
        assert find_boards(from_image(image))[0].grid.field == field, (column, row)
