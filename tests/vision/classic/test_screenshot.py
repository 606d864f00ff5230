"""Classic boards that we painted, and grids that are no game."""

import io
import itertools
import random

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from bot.board import LEVELS, Board, Edge, Source, State, Tile
from bot.errors import InputError
from bot.looks import read_picture
from bot.looks.classic import Classic
from bot.vision.classic.counter import read_counter
from bot.vision.screenshot import Extent
from calibration.errors import HiddenBoardError, NoBoardError
from calibration.pixels import bounds_of, from_image
from tests.support.classic.games import judge, positions
from tests.support.classic.painter import FONT, SKINS, Skin, display, paint, tile
from tests.support.pictures import blank_screen, half_played, picture

SMALL = SKINS["small"]


def read(image, choice=1, extent=Extent.ANY):
    return read_picture(from_image(image), choice, extent).shot


def zoomed(image, zoom):
    return image.resize([round(zoom * side) for side in image.size], Image.Resampling.BICUBIC)


def as_jpeg(image):
    image.save(file := io.BytesIO(), "JPEG", quality=85)
    return Image.open(file)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("zoom", [1, 1.1, 2.7])
def test_every_tile_is_read_in_every_skin_at_any_zoom(skin, zoom):
    lines = [
        "#########F##",
        "#8#7#6#5#4##",
        "F###########",
        "#3#2#111####",
        "#####1.1##q#",
        "#####111####",
        "############",
    ]
    shot = read(zoomed(paint(lines, SKINS[skin], counter=38), zoom))
    assert list(shot.board.lines) == [line.replace("q", "#") for line in lines]
    assert (shot.state, shot.mines) == (State.PLAYING, 40 if SKINS[skin].panel else None)
    assert bool(shot.calibration.restart_button) == SKINS[skin].panel


@pytest.mark.parametrize(("seed", "skin"), list(enumerate(SKINS)))
def test_every_skin_is_read_from_the_first_click_to_the_last(seed, skin):
    assert {judge(game, SKINS[skin]) for game in positions(LEVELS["beginner"], seed)} == {"right"}


def test_a_faint_highlight_under_compression_makes_no_tile_wrong():
    skin, games = SKINS["near white"], positions(LEVELS["beginner"], 0)
    verdicts = [judge(game, skin, lambda it: as_jpeg(zoomed(it, 1.1))) for game in games]
    assert set(verdicts) <= {"right", "unread tile"}
    assert verdicts.count("right") >= 0.9 * len(verdicts)


@pytest.mark.parametrize("counter", [-2, 10, 12, 34, 56, 78, 190])
def test_the_total_is_the_counter_and_the_flags(counter):
    lines = ["FFF1" + "#" * 16, *["#" * 20] * 10]
    total = read(as_jpeg(paint(lines, SMALL, counter))).board.total
    assert (total.count, total.source) == (counter + 3, Source.COUNTER)


@pytest.mark.parametrize("digits", [2, 3, 4])
@pytest.mark.parametrize("digit_width", [11, 13, 16])
def test_a_counter_is_read_whatever_its_digits_number_and_width(digits, digit_width):
    for number in range(0, 100, 3):
        pixels = from_image(display(number, digits).resize((2 * digits * digit_width, 48)))
        assert read_counter(pixels, bounds_of(pixels)) == (number, digits)


@pytest.mark.parametrize(
    ("corner", "counter", "state"),
    [
        (("F1", "11"), 0, State.WON),
        (("#1", "11"), 1, State.WON),
        (("*1", "11"), 1, State.WON),
        (("F#", "11"), 0, State.PLAYING),
        (("Fq", "11"), 0, State.PLAYING),
        (("FF", "11"), -1, State.PLAYING),
        (("FF", "11"), 0, State.PLAYING),
        (("*x", "11"), 0, State.LOST),
        (("X#", "11"), 1, State.LOST),
        (("*#", "11"), 1, State.LOST),
    ],
)
def test_the_ending(corner, counter, state):
    rest = ["....1F1..", "....111..", "111...111", "1F1...1F1", "111111111", "...1F1..."]
    lines = [corner[0] + "..111..", *(corner[1] + rest[0][2:], *rest[1:])]
    shot = read(paint(lines, SMALL, counter))
    assert shot.state is state
    assert shot.fatal == ((0, 0) if "X" in corner[0] else None)


@pytest.mark.parametrize(("counter", "state"), [(4, State.WON), (3, State.PLAYING)])
def test_only_the_counter_tells_a_win_with_a_mine_that_no_number_touches(counter, state):
    lines = ["##2.....", "##2.....", "221.....", "........", "........"]
    assert read(paint(lines, SMALL, counter)).state is state


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("cross", "xfr")
def test_a_crossed_out_flag_is_a_flag_that_the_counter_has_taken_off(skin, cross):
    lines = ["..1F1...", "..122211", f"112#X{cross}*#", "F2*#####", *["########"] * 4]
    shot = read(paint(lines, SKINS[skin], counter=4))
    assert shot.board.lines[2] == "112#*F*#"
    assert (shot.state, shot.mines) == (State.LOST, 7 if SKINS[skin].panel else None)


OPENED = ["1*211.12*", "112*1.1X2", ".12211221", ".1*1.1*1.", ".111.111."]


@pytest.mark.parametrize("skin", SKINS)
def test_a_board_that_opens_wholly_on_a_loss_is_lost(skin):
    shot = read(paint(OPENED, SKINS[skin], counter=2))
    assert list(shot.board.lines) == [line.replace("X", "*") for line in OPENED]
    assert (shot.state, shot.fatal, shot.mines) == (State.LOST, (7, 1), 6)


def test_an_open_grid_whose_numbers_break_the_rules_is_no_game():
    with pytest.raises(NoBoardError, match="No Minesweeper board"):
        read(paint(["123456", "234X61", "345612", "456123"], SMALL))


def test_a_board_with_shown_mines_is_never_in_play():
    image = paint(["F1.1*1..", "11.111..", "......11", "......1*", "......11"], SMALL)
    with pytest.raises(HiddenBoardError, match="game is over"):
        read(image.crop((0, 0, image.width, image.height - 2 * SMALL.pitch)))


def test_a_board_with_a_tile_that_is_not_read_is_not_fresh():
    image, (left, top) = paint(["#" * 9] * 9, SMALL), SMALL.corner
    image.paste("white", (left + 32, top + 32, left + 64, top + 64))
    assert read(image).state is State.PLAYING


def test_a_game_that_is_lost_with_one_tile_to_go_is_found():
    lines = ["X#2*1.1*", "12*211*2", "1112*222", "*1.2*21*", "11.11111"]
    assert read(paint(lines, SKINS["boxed"])).state is State.LOST


@pytest.mark.parametrize("skin", SKINS)
def test_the_start_mark_of_a_fresh_game_is_reported(skin):
    def start(*lines):
        return read(paint([*lines, *["#" * 9] * 7], SKINS[skin])).start

    assert start("#########", "######S##") == (6, 1)
    assert start("#########", "#########") is None
    assert start("1########", "######q##") is None


def test_a_flag_whose_pennant_fills_half_the_tile_is_a_flag():
    image, (left, top) = paint(["#" * 6] * 5, SMALL), SMALL.corner
    ImageDraw.Draw(image).rectangle((left + 3, top + 3, left + 12, top + 7), "red")
    assert read(image).board.lines[0] == "F#####"


def test_a_second_lattice_made_by_the_ink_does_not_hide_the_grid():
    lines = ["." * 14] * 3 + ["...######....."] * 3 + ["." * 14] * 4
    image, (left, top) = paint(lines, Skin()), Skin().corner
    draw = ImageDraw.Draw(image)
    for column, row in Board(tuple(lines)).find(Tile.showing(0)):
        x, y = left + 24 * column, top + 24 * row
        draw.rectangle((x, y, x + 4, y + 4), Skin().face)  # So the true corners are fewer.
        draw.line((x + 12, y, x + 12, y + 23), "blue")
        draw.line((x, y + 12, x + 23, y + 12), "blue")
        draw.rectangle((x + 19, y, x + 23, y + 1), Skin().face)
        draw.rectangle((x, y + 19, x + 1, y + 23), Skin().face)
    assert Classic().find(from_image(image))[0].grid.field == (left, top, 14 * 24, 10 * 24)


def test_a_pressed_tile_is_not_taken_for_a_blank():
    lines = ["########", "#...####", "#...####", "#...####", "#####1##"]
    assert list(read(paint(lines, SMALL)).board.lines) == [it.replace(".", "?") for it in lines]


@pytest.mark.parametrize("skin", ["small", "boxed"])
def test_text_over_the_board_makes_no_tile_wrong(skin):
    rng, lines = random.Random(1), half_played(LEVELS["intermediate"], 2).lines
    image = paint(lines, SKINS[skin])
    for _ in range(25):
        place = rng.randrange(image.width), rng.randrange(SKINS[skin].corner[1], image.height)
        font = ImageFont.truetype(FONT, rng.randrange(10, 24))
        ImageDraw.Draw(image).text(place, str(rng.randrange(99)), "black", font)
    pairs = list(zip("".join(lines), "".join(read(image).board.lines), strict=True))
    assert {got for wanted, got in pairs if got != wanted} == {"?"}


def test_a_four_that_is_half_under_a_tooltip_is_not_a_one():
    image = paint(["#" * 6, "##4###", *["#" * 6] * 3], SMALL)
    left, top = SMALL.corner[0] + 2 * SMALL.pitch, SMALL.corner[1] + SMALL.pitch
    ImageDraw.Draw(image, "RGBA").rectangle((left + 1, top + 1, left + 8, top + 15), "#c0c0c0b0")
    assert read(image).board.lines[1] in ("##?###", "##4###")


@pytest.mark.parametrize("columns_shown", [8, 8.1, 8.5])
@pytest.mark.parametrize("is_covered", [False, True])
def test_a_part_of_a_board_is_never_played_as_a_whole_one(columns_shown, is_covered):
    lines = ["......1#####", "......2#####", "......13####", ".......2####", ".......1####"]
    image, right = paint(lines, SMALL), round(SMALL.pitch * (1 + columns_shown))
    if is_covered:
        image.paste("white", (right, 0, *image.size))
    else:
        image = image.crop((0, 0, right, image.height))
    assert read(image).board.cut_edges == {Edge.RIGHT}
    with pytest.raises(HiddenBoardError, match="8 x 5"):
        read(image, extent=Extent.AS_ON_SCREEN)


ONE_NUMBER = ["#" * 16] * 7 + ["#######1########"] + ["#" * 16] * 8


@pytest.mark.parametrize("skin", ["small", "pale", "dark"])
@pytest.mark.parametrize("edge", Edge)
@pytest.mark.parametrize("window", ["white", "black", "like the tiles"])
def test_a_window_that_ends_along_a_seam_is_no_edge_of_the_board(skin, edge, window):
    skin = SKINS[skin]
    image, (left, top) = paint(ONE_NUMBER, skin), skin.corner
    box = {
        Edge.LEFT: (0, 0, left + 4 * skin.pitch, image.height),
        Edge.TOP: (0, 0, image.width, top + 4 * skin.pitch),
        Edge.RIGHT: (left + 12 * skin.pitch, 0, *image.size),
        Edge.BOTTOM: (0, top + 12 * skin.pitch, *image.size),
    }[edge]
    image.paste(skin.face if window == "like the tiles" else window, box)
    board = read(image).board
    assert (board.cut_edges, board.total) == ({edge}, None)
    with pytest.raises(HiddenBoardError, match="cut off"):
        read(image, extent=Extent.AS_ON_SCREEN)


def test_the_dark_border_of_a_white_window_is_no_frame():
    skin = SKINS["pale"]
    image, right = paint(ONE_NUMBER, skin), skin.corner[0] + 4 * skin.pitch
    ImageDraw.Draw(image).rectangle((-1, -1, right - 1, image.height), "#f0f0f0", "grey")
    assert read(image).board.cut_edges == {Edge.LEFT}


def test_the_highlights_of_further_tiles_are_no_frame():
    image = paint(ONE_NUMBER, SMALL)
    image.paste(SMALL.face, (SMALL.corner[0] + 12 * SMALL.pitch + 2, 0, *image.size))
    assert read(image).board.cut_edges == {Edge.RIGHT}


@pytest.mark.parametrize("page", [0, 40])
def test_a_crop_with_the_size_of_a_level_is_a_part(page):
    left, top = (corner + 3 * SMALL.pitch for corner in SMALL.corner)
    crop = paint(ONE_NUMBER, SMALL).crop((left, top, left + 144, top + 144))
    board = read(ImageOps.expand(crop, page, "white")).board
    assert (board.columns, board.rows, board.cut_edges, board.total) == (9, 9, set(Edge), None)


def test_a_game_with_no_frame_is_whole_with_one_page_all_round():
    image, (left, top) = paint(ONE_NUMBER, SMALL), SMALL.corner
    ImageDraw.Draw(image).rectangle((left - 3, top - 3, left + 258, top + 258), None, SMALL.face, 3)
    assert not read(image).board.cut_edges


@pytest.mark.parametrize("extent", [Extent.ANY, Extent.AS_ON_SCREEN])
def test_the_covered_half_of_a_game_whose_open_tiles_have_no_lines_is_no_fresh_board(extent):
    seamless = Skin(lines="none")
    with pytest.raises(NoBoardError):
        read(paint([f"...{number}########" for number in "121123211"], seamless), extent=extent)


def test_a_grid_with_more_signs_than_digits_is_another_look():
    image, (left, top) = paint(["....####"] * 6, SMALL), SMALL.corner
    for column, row in itertools.product((2, 3), range(6)):
        centre = left + SMALL.pitch * (column + 0.5), top + SMALL.pitch * (row + 0.5)
        ImageDraw.Draw(image).circle(centre, 3, "blue")
    with pytest.raises(NoBoardError, match="No Minesweeper board"):
        read(image)


def test_a_window_over_a_corner_is_reported():
    image = paint(["#" * 16] * 16, SMALL)
    image.paste("white", (200, 250, *image.size))
    shot = read(image)
    assert (shot.board.columns, shot.board.rows) == (16, 16) and (15, 15) in shot.obscured


def test_googles_board_ranks_before_a_larger_classic_one():
    screen, level = blank_screen().resize((1400, 900)), LEVELS["easy"]
    screen.paste(paint(["#" * 24] * 20, SKINS["boxed"]), (600, 20))
    image = picture(half_played(level, 1), level, at=(20, 20), behind=screen)[0]
    assert [read(image, choice).calibration.look for choice in (1, 2)] == ["google", "classic"]
    with pytest.raises(InputError, match="--board 1 to 2"):
        read(image, 3)


def test_another_puzzle_with_the_same_tiles_and_mines_is_refused():
    image, (left, top) = paint(["#.*..#.*", "..#..*.#"] * 3, SMALL), SMALL.corner
    for column, row in itertools.product((1, 3, 4, 6), range(6)):
        centre = left + SMALL.pitch * (column + 0.5), top + SMALL.pitch * (row + 0.5)
        ImageDraw.Draw(image).regular_polygon((centre, 5), 4, 45, "cyan", "black")
    with pytest.raises(NoBoardError, match="No Minesweeper board"):
        read(image)


def cells(fill, line, text=None, bevelled=False, size=(26, 26), count=(12, 8)):
    image, (width, height) = Image.new("RGB", (500, 400), "#f0f0f0"), size
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 13)
    for number in range(count[0] * count[1]):
        x, y = 30 + number % count[0] * width, 30 + number // count[0] * height
        draw.rectangle(
            (x, y, x + width, y + height), fill(number) if callable(fill) else fill, line
        )
        if bevelled is True or number in (bevelled or ()):
            image.paste(tile("#", SMALL).resize(size), (x, y))
        if text:
            draw.text((x + width / 2, y + height / 2), str(number % 31 + 1), text, font, "mm")
    return image


NO_GAMES = {
    "empty sheet": lambda: cells("white", "#d0d0d0"),
    "grey sheet of numbers": lambda: cells("#c0c0c0", "#808080", "blue"),
    "sheet with bevelled heads": lambda: cells(
        "white", "#c0c0c0", bevelled=[*range(12), *range(0, 96, 12)]
    ),
    "grey sheet with bevelled heads": lambda: cells(
        "#c0c0c0", "#808080", bevelled=[*range(12), *range(0, 96, 12)]
    ),
    "calendar": lambda: cells("white", "#808080", "black", size=(40, 40), count=(7, 6)),
    "calendar of buttons": lambda: cells("white", "black", "black", bevelled=True, count=(7, 6)),
    "calendar with today raised": lambda: cells("#c0c0c0", "#808080", "black", [17], count=(7, 6)),
    "wide buttons": lambda: cells("white", "black", bevelled=True, size=(38, 24)),
    "chessboard": lambda: cells(lambda n: "#eee" if (n + n // 12) % 2 else "#888", None),
    "speck": lambda: Image.new("RGB", (1, 3)),
}


@pytest.mark.parametrize("name", NO_GAMES)
@pytest.mark.parametrize("change", [lambda it: it, lambda it: as_jpeg(zoomed(it, 1.25))])
def test_other_grids_are_no_game(name, change):
    with pytest.raises(NoBoardError, match=r"Google's .* classic"):
        Classic().find(from_image(change(NO_GAMES[name]())))
