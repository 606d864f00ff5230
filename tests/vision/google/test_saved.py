"""Pictures that were cropped, stretched or otherwise handled before they were saved."""

import random
from collections import Counter

import pytest
from PIL import Image, ImageOps

import bot
from bot.board import GOOGLE_LEVELS, Board, Edge, Level, MineTotal, Source
from bot.practice.paint.looks import DARK, Style
from bot.recording.replay import replay
from bot.vision.google.saved import read_saved
from bot.vision.google.screenshot import read_board
from bot.vision.screenshot import Extent
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.google.locate import find_boards
from calibration.images import load_image
from calibration.pixels import from_image
from tests.support.crops import FIXTURES, judge
from tests.support.not_boards import NOT_BOARDS
from tests.support.outside import labels_in, needs_shared
from tests.support.pictures import (
    blank_screen,
    compare,
    compressed,
    half_played,
    on_a_phone,
    picture,
)

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
BOARD = half_played(MEDIUM, 1)


def test_crops_get_sound_advice_and_most_get_some():
    verdicts = Counter(map(judge, range(54)))
    assert verdicts.keys() <= {"answered", "refused", "no number"}
    assert verdicts["answered"] >= 4 * verdicts["refused"]


@pytest.mark.parametrize("seed", [9, 45, 63, 81, 3, 21])
def test_a_crop_with_the_size_of_easy_is_not_easy(seed):
    assert judge(seed, size=(10, 8)) == "answered"


def test_a_snipped_corner_keeps_the_edges_that_the_header_proves():
    image, field = picture(BOARD, MEDIUM)
    x, y = field.left + 11 * 30, field.top + 8 * 30
    top_left = read_saved(from_image(image.crop((0, 0, x, y)))).shot.board
    assert top_left.lines == tuple(line[:11] for line in BOARD.lines[:8])
    assert top_left.cut_edges == {Edge.RIGHT, Edge.BOTTOM}
    top = read_saved(from_image(image.crop((0, 0, image.width, y)))).shot.board
    assert top.cut_edges == {Edge.BOTTOM}


@pytest.mark.parametrize("edge", [Edge.LEFT, Edge.RIGHT, Edge.BOTTOM])
def test_a_plain_window_that_ends_between_two_tiles_is_no_edge_of_a_crop(edge):
    image, field = picture(Board(("#" * 18,) * 6 + ("#" * 8 + "1" + "#" * 9,) * 8), MEDIUM)
    (width, height), left, right = image.size, field.left + 4 * 30, field.left + 14 * 30
    top, bottom = field.top + 2 * 30, field.top + 11 * 30
    window, crop = {
        Edge.LEFT: ((0, 0, left, height), (0, 0, right, height)),
        Edge.RIGHT: ((right, 0, width, height), (left, 0, width, height)),
        Edge.BOTTOM: ((0, bottom, width, height), (0, top, width, height)),
    }[edge]
    image.paste("white", window)
    assert edge in read_saved(from_image(image.crop(crop))).shot.board.cut_edges


@pytest.mark.parametrize(("level", "part"), [(MEDIUM, EASY), (HARD, MEDIUM)])
@pytest.mark.parametrize("page", [0, 60])
def test_a_crop_with_the_size_and_the_pitch_of_a_smaller_level_is_a_part(level, part, page):
    image, field = picture(half_played(level, 2, share=0.2), level, Style(1.5))
    pitch = field.width / level.columns
    left, top = field.left + 4 * pitch, field.top + 2 * pitch
    crop = image.crop((left, top, left + part.columns * pitch, top + part.rows * pitch))
    board = read_saved(from_image(ImageOps.expand(crop, page, "white"))).shot.board
    assert (board.columns, board.rows) == (part.columns, part.rows)
    assert (board.cut_edges, board.total) == (set(Edge), None)


PHONES = [
    (Level(16, 12, 35), Style(2), (30, 30)),
    (Level(10, 20, 35), Style(3), (20, 45)),
    (Level(6, 12, 10), Style(1.3, sharp=False), (26, 20)),
    (Level(18, 11, 35), Style(), (20, 70)),
]


@pytest.mark.parametrize(("level", "style", "margins"), PHONES)
@pytest.mark.parametrize("quality", [None, 80])
def test_the_layout_of_a_phone_is_a_whole_board_with_its_total(level, style, margins, quality):
    board = half_played(level, 1)
    image, field = on_a_phone(board, level, style, margins)
    reading = read_saved(from_image(compressed(image, quality)), extent=Extent.AS_ON_SCREEN)
    assert reading.field == pytest.approx(field, abs=1)
    seen = reading.shot.board
    assert (seen, seen.cut_edges) == (board, set())
    assert seen.total == MineTotal(level.mines, Source.COUNTER)


def test_a_timer_that_wraps_below_the_counter_is_no_part_of_it():
    level = Level(10, 20, 35)
    image, _ = on_a_phone(half_played(level, 1, flags=0), level)
    middle = image.width // 2
    image.paste(image.crop((middle + 24, 21, middle + 64, 40)), (middle - 80, 43))
    assert read_saved(from_image(image)).shot.board.total == MineTotal(35, Source.COUNTER)


def test_a_phones_board_ends_only_where_its_margin_shows():
    level = Level(16, 12, 35)
    image, field = on_a_phone(half_played(level, 1), level)
    image.paste("white", (0, field.top + field.height * 9 // 12, *image.size))
    board = read_saved(from_image(image)).shot.board
    assert (board.rows, board.cut_edges, board.total) == (9, {Edge.BOTTOM}, None)


def test_a_crop_that_was_pasted_on_a_page_is_open_on_every_side():
    image, field = picture(BOARD, MEDIUM)
    page = blank_screen()
    page.paste(
        image.crop((field.left + 90, field.top + 90, field.right - 90, field.bottom)), (50, 50)
    )
    assert read_saved(from_image(page)).shot.board.cut_edges == set(Edge)


def test_read_image_and_replay_call_certain_only_what_the_whole_board_does(tmp_path):
    image, field = picture(BOARD, MEDIUM)
    x, y = field.left + 4 * 30, field.top + 3 * 30
    image.crop((x, y, x + 8 * 30, y + 7 * 30)).save(tmp_path / "crop.png")
    part, whole = bot.analyse(bot.read_image(tmp_path / "crop.png")), bot.analyse(BOARD)
    assert part.mines
    assert {(column + 4, row + 3) for column, row in part.mines} <= whole.mines
    assert {(column + 4, row + 3) for column, row in part.safe} <= whole.safe
    (step,) = replay(tmp_path)
    assert (set(step.safe), set(step.mines)) == (part.safe, part.mines)


@pytest.mark.parametrize(("columns", "rows"), [(10, 8), (13, 9)])
def test_play_refuses_a_board_that_the_screen_cuts_between_its_tiles(columns, rows):
    image, field = picture(BOARD, MEDIUM)
    pixels = from_image(image.crop((0, 0, field.left + 30 * columns, field.top + 30 * rows)))
    with pytest.raises(HiddenBoardError, match="cut off"):
        read_board(pixels, find_boards(pixels)[0])


def test_a_custom_game_is_whole_only_with_page_around_it():
    level = Level(20, 12, 30)
    image, field = picture(half_played(level, 1), level)
    board = read_saved(from_image(image)).shot.board
    assert (board.cut_edges, board.total.count) == (set(), 30)
    top = image.crop((0, 0, image.width, field.top + field.height * 10 // 12))
    assert Edge.BOTTOM in read_saved(from_image(top)).shot.board.cut_edges


def test_the_user_can_vouch_for_a_bare_custom_field():
    level = Level(12, 9, 15)
    image, field = picture(half_played(level, 1), level)
    pixels = from_image(image.crop((field.left, field.top, field.right, field.bottom)))
    assert read_saved(pixels).shot.board.cut_edges == set(Edge)
    assert not read_saved(pixels, extent=Extent.KNOWN_WHOLE).shot.board.cut_edges


@pytest.mark.parametrize("kind", NOT_BOARDS)
def test_no_part_is_found_where_there_is_no_board(kind):
    with pytest.raises(NoBoardError):
        read_saved(from_image(NOT_BOARDS[kind](random.Random(0))))


@pytest.mark.parametrize(("across", "down"), [(1.05, 1), (1, 1.05), (0.97, 1), (1, 1.33)])
@pytest.mark.parametrize("name", ["medium-125-dark.png", "hard-night-light.jpg"])
def test_a_stretched_picture_reads_as_the_original(name, across, down):
    image = Image.open(FIXTURES / name).convert("RGB")
    original = read_saved(from_image(image))
    size = round(across * image.width), round(down * image.height)
    reading = read_saved(from_image(image.resize(size)))
    assert (reading.shot.board, reading.shot.mines) == (original.shot.board, original.shot.mines)
    left, top, width, height = original.field
    expected = across * left, down * top, across * width, down * height
    assert reading.field == pytest.approx(expected, abs=3)


def test_play_refuses_a_stretched_board():
    image, _ = picture(BOARD, MEDIUM)
    pixels = from_image(image.resize((round(1.04 * image.width), image.height)))
    with pytest.raises(NoBoardError, match="not square"):
        read_board(pixels, find_boards(pixels)[0])


@needs_shared
@pytest.mark.parametrize(
    "label",
    labels_in("more-screenshots"),
    ids=lambda label: label["file"],
)
def test_sharpened_dithered_and_filmed_screenshots(label):
    reading = read_saved(load_image(label["path"]))
    shot = reading.shot
    assert (shot.state.value, shot.board.cut_edges) == (label["state"], set())
    assert reading.field == pytest.approx(label["field"], abs=2)
    wrong, unread = compare(shot.board, Board(tuple(label["board"])))
    assert wrong == []
    assert shot.state.is_over or unread <= 0.03 * label["columns"] * label["rows"]


def test_replay_takes_numbers_in_order_and_gives_a_white_image_no_board(tmp_path):
    names = ["Shot.png", "shot (1).png", "shot (2).png", "shot (10).png"]
    for name in names:
        (blank_screen() if "2" in name else picture(BOARD, MEDIUM)[0]).save(tmp_path / name)
    steps = list(replay(tmp_path))
    assert [step.name for step in steps] == names
    assert [step.board for step in steps] == [BOARD, BOARD, None, BOARD]
    assert (steps[2].state, steps[2].safe, steps[2].mines) == (None, (), ())


@pytest.mark.parametrize("quality", [55, 70, 85])
def test_a_noisy_dark_header_is_no_cropped_row_of_dirt(quality):
    image, _ = picture(BOARD, MEDIUM, Style(0.76, DARK))
    assert not read_saved(from_image(compressed(image, quality))).shot.board.cut_edges
