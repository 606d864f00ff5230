from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import bot
from bot.board import GOOGLE_LEVELS, Board, Button, Level, State, Tile
from bot.practice.desktop import PracticeDesktop
from bot.practice.paint import looks
from bot.practice.paint.looks import DARK, LIGHT, Style
from bot.practice.rules.game import Dealer
from bot.vision.google.screenshot import read_screenshot
from calibration.errors import NoBoardError
from calibration.google.locate import find_boards
from calibration.google.palette import DARK as DARK_PALETTE
from calibration.images import load_image
from calibration.pixels import from_image, to_image
from tests.support.outside import labels_in, needs_shared
from tests.support.pictures import (
    OTHER_FONTS,
    TINTS,
    compare,
    compressed,
    fresh,
    half_played,
    picture,
    tinted,
)
from tests.support.solution import solution_of

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
FIXTURES = sorted((Path(__file__).parents[3] / "fixtures" / "screenshots").glob("*.txt"))

EVERY_DIGIT = Board.parse("""
    ###4###322
    #8#6#7#4F#
    ###4##35#5
    3533222###
    #4F2123332
    #5#21##2..
    2#2113F2..
    111..111..
""")


def read(image):
    return read_screenshot(from_image(image))


@pytest.mark.parametrize("expected", FIXTURES, ids=lambda path: path.stem)
def test_saved_screenshots_read_as_their_boards(expected):
    (image,) = (path for path in expected.parent.glob(f"{expected.stem}.*") if path != expected)
    assert bot.read_image(image) == Board.parse(expected.read_text())


@needs_shared
@pytest.mark.parametrize(
    "label",
    labels_in("screenshots"),
    ids=lambda label: label["file"],
)
def test_screenshots_of_the_real_game(label):
    shot = read_screenshot(pixels := load_image(label["path"]))
    assert shot.state.value == label["state"]
    assert shot.calibration.grid.field == pytest.approx(label["field"], abs=2)
    if not shot.state.is_over:
        wrong, unread = compare(shot.board, truth := Board(tuple(label["board"])))
        assert wrong == []
        if shot.board.cut_edges:  # A bare field of a smaller level, which may be a part.
            assert shot.calibration.header is None and truth.columns < HARD.columns
            wrong, unread = compare(read_screenshot(pixels, whole=True).board, truth)
            assert wrong == []
        assert unread <= 0.01 * label["columns"] * label["rows"]


def most_unread(pitch, scale, quality):
    """The share of the tiles that may be unknown: just above the worst of 260 random pictures."""
    if quality is None:
        return 0.01 if scale > 0.6 else 0.02
    if quality >= 70:
        return 0.09 if pitch < 16 else 0.03 if pitch < 20 else 0.01
    return 0.24 if pitch < 16 else 0.11 if pitch < 20 else 0.08 if pitch < 25 else 0.03


@settings(max_examples=60)
@given(
    level=st.sampled_from([EASY, MEDIUM, HARD, Level(24, 20, 170)]),
    seed=st.integers(0, 999),
    at=st.tuples(st.integers(0, 90), st.integers(0, 90)),
    scale=st.floats(0.5, 2),
    sharp=st.booleans(),
    font=st.sampled_from([None, *OTHER_FONTS]),
    tint=st.sampled_from(list(TINTS)),
    quality=st.none() | st.integers(40, 95),
)
def test_a_tile_is_right_or_unknown(level, seed, at, scale, sharp, font, tint, quality):
    board = half_played(level, seed)
    image, field = picture(board, level, Style(scale, LIGHT, sharp, font), at=at)
    shot = read(compressed(tinted(image, tint), quality))
    wrong, unread = compare(shot.board, board)
    assert wrong == []
    assert shot.calibration.grid.field == pytest.approx(field, abs=2)
    tiles = level.columns * level.rows
    assert unread < most_unread(field.width / level.columns, scale, quality) * tiles


@pytest.mark.parametrize("font", [None, *OTHER_FONTS], ids=lambda font: font and font.stem)
@pytest.mark.parametrize("tint", ["none", "wide gamut", "night light"])
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_digit_is_read_in_any_font_and_theme(theme, tint, font):
    image, _ = picture(EVERY_DIGIT, Level(10, 8, 29), Style(0.7, theme, font=font))
    assert read(tinted(image, tint)).board == EVERY_DIGIT


def test_digits_that_a_theme_has_recoloured_are_read_by_their_shape():
    board = half_played(HARD, 3, flags=0)
    rgb = np.array(picture(board, HARD, Style(1.5, DARK))[0])
    inked = rgb.max(axis=2) > 90
    inked[:130] = False
    rgb[inked] = rgb[inked][:, [2, 0, 1]]  # A 1 turns red, a 2 blue and a 3 green.
    wrong, unread = compare(read(Image.fromarray(rgb)).board, board)
    assert wrong == []
    assert unread < 10


def test_a_smudge_in_a_digits_colour_is_no_digit():
    board = half_played(MEDIUM, 1)
    image, field = picture(board, MEDIUM)
    column, row = board.find(Tile.BLANK)[0]
    x, y = field.left + 30 * column, field.top + 30 * row
    ImageDraw.Draw(image).rectangle((x + 10, y + 11, x + 20, y + 17), "#D32F2F")
    assert read(image).board[column, row] in (Tile.UNKNOWN, Tile.BLANK)


@pytest.mark.parametrize("colour", ["white", "#202124", "#E5C29F", "#AAD751", "#90CAF9"])
def test_a_window_over_the_middle_is_reported_whatever_its_colour(colour):
    image, _ = picture(half_played(HARD, 2), HARD)
    ImageDraw.Draw(image).rectangle((200, 250, 420, 400), colour)
    shot = read(image)
    assert shot.state is State.PLAYING
    assert (11, 9) in shot.obscured
    assert "covers" in shot.notes[0]


@pytest.mark.parametrize("scale", [0.75, 1, 1.25, 2])
@pytest.mark.parametrize("mines", [7, 46, 138, 250])
def test_a_custom_total_is_the_counter_plus_the_flags(mines, scale):
    level = Level(32, 22, mines)
    board = half_played(level, 1, share=0.2, flags=1)
    assert read(picture(board, level, Style(scale))[0]).mines == mines


def test_too_many_flags_make_the_counter_negative():
    level = Level(12, 9, 5)
    board = Board(("F" * 12, *fresh(level).lines[1:]))
    assert read(picture(board, level)[0]).mines == 5


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD], ids=str)
def test_the_tutorial_picture_lies_on_a_fresh_board(level, theme):
    desktop = PracticeDesktop(level, theme=theme)
    shot = read_screenshot(desktop.capture(desktop.bounds))
    assert (shot.state, shot.board, shot.obscured) == (State.FRESH, fresh(level), ())


def ended_game(level, *, won, theme=LIGHT):
    desktop = PracticeDesktop(level, seed=4, theme=theme)
    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    desktop.sleep(1.5)
    game = desktop.game
    for tile in sorted(game.neighbours.keys() - game.mines if won else game.mines):
        if not game.state.is_over:
            desktop.click(desktop.grid.centre(tile), Button.DIG)
            desktop.sleep(0.02)
    return desktop


@pytest.mark.parametrize("level", [EASY, HARD], ids=str)
@pytest.mark.parametrize("state", [State.WON, State.LOST])
def test_an_ending_shows_from_its_first_moments_to_the_score_card(state, level):
    desktop = ended_game(level, won=state is State.WON)
    for seconds in (0.4, 0.7, 0.5, 2, 4, 60):
        desktop.sleep(seconds)
        shot = read_screenshot(desktop.capture(desktop.bounds))
        assert (shot.state, shot.calibration.grid.field) == (
            state,
            pytest.approx(desktop.field, abs=4),
        )
        solution = solution_of(desktop.game)
        assert all(tile is solution[at] for at, tile in shot.board.tiles() if tile.number)
    assert shot.calibration.card


@pytest.mark.parametrize("opacity", [0.2, 0.45, 0.6, 0.7])
@pytest.mark.parametrize(
    "insets", [(0, 0), (70, 70), (-70, 30)], ids=["over all", "over the middle", "from a corner"]
)
@pytest.mark.parametrize("level", [EASY, HARD], ids=str)
def test_a_light_window_that_fades_is_not_the_flash_of_a_win(level, insets, opacity):
    desktop = PracticeDesktop(level, seed=0)
    desktop.click(desktop.grid.centre((level.columns // 2, level.rows // 2)), Button.DIG)
    desktop.sleep(2)
    image, field = to_image(desktop.capture(desktop.bounds)), desktop.grid.field
    near, far = insets
    window = field.left + near, field.top + near, field.right - far, field.bottom - far
    part = image.crop(window)
    image.paste(Image.blend(part, Image.new("RGB", part.size, "#eee"), opacity), window)
    with suppress(NoBoardError):
        assert read_screenshot(from_image(image)).state is not State.WON


@pytest.mark.parametrize("dark_button", [False, True])
@pytest.mark.parametrize("state", [State.WON, State.LOST])
def test_the_score_card_is_known_in_a_dark_theme(state, dark_button):
    desktop = ended_game(MEDIUM, won=state is State.WON, theme=DARK)
    desktop.sleep(60)
    pixels = desktop.capture(desktop.bounds).copy()
    if dark_button:
        is_button = pixels & looks.WHITE == LIGHT.header
        assert is_button.sum() > 10_000
        pixels[is_button] = DARK.header
    shot = read_screenshot(pixels)
    assert shot.state is state
    assert shot.calibration.grid.field == pytest.approx(desktop.field, abs=4)


def test_a_tile_under_the_pointer_reads_as_without_it():
    desktop = PracticeDesktop(MEDIUM, seed=2)
    desktop.click(desktop.grid.centre((9, 7)), Button.DIG)
    truth = desktop.game.board()
    for tile in (truth.find(Tile.TWO)[0], truth.find(Tile.COVERED)[0]):
        desktop.move(desktop.grid.centre(tile))
        desktop.sleep(1.5)
        pixels = desktop.capture(desktop.bounds)
        x, y = desktop.grid.centre(tile)
        assert pixels[y - 11, x - 11] & looks.WHITE not in LIGHT.grass + LIGHT.dirt
        assert read(to_image(pixels)).board == truth


def test_a_see_through_tutorial_teaches_a_dark_palette_nothing_about_dirt():
    level = GOOGLE_LEVELS["hard"]
    image, field = picture(fresh(level), level, Style(theme=DARK))
    x, y = field.left + field.width // 2, field.top + field.height // 2
    square = x - 60, y - 60, x + 60, y + 60
    image.paste(image.crop(square).point(lambda value: value * 0.4), square)
    image.paste("white", (x - 15, y - 22, x + 15, y + 22))
    shot = read_screenshot(from_image(image))
    assert shot.state is State.FRESH
    assert shot.calibration.palette.guessed
    later = replace(shot.calibration, palette=DARK_PALETTE)
    assert later.remembering(shot.calibration).palette.dirt == DARK.dirt


@pytest.mark.parametrize("level", [EASY, Level(11, 9, 12)], ids=str)
def test_a_dark_header_with_icons_is_no_row_of_dirt(level):
    image, field = picture(fresh(level), level, Style(theme=DARK))
    image.paste("#262428", (field.left, field.top - 60, field.right, field.top))
    for column in (1, 3, 5, 7):
        left = field.left + 45 * column
        image.paste("white", (left, field.top - 45, left + 45, field.top - 15))
    assert find_boards(from_image(image))[0].grid.field == pytest.approx(field, abs=1)


@pytest.mark.parametrize("seed", [*range(12), 29, 30, 34])
def test_no_moment_of_a_lost_fifty_fifty_is_read_as_a_win(seed, monkeypatch):
    """The seed chooses the mine's colour, and some fade in through that of dirt or water."""
    monkeypatch.setattr(Dealer, "deal", lambda *_: frozenset({(0, 0), (0, 2), (1, 2)}))
    desktop = PracticeDesktop(Level(10, 8, 3), seed=seed, scale=0.6)
    for tile, seconds in ((9, 7), 2), ((0, 0), 0):
        desktop.click(desktop.grid.centre(tile), Button.DIG)
        desktop.sleep(seconds)
    states = set()
    for _ in range(25):
        desktop.sleep(0.02)
        with suppress(NoBoardError):
            states.add(read_screenshot(desktop.capture(desktop.bounds)).state)
    assert State.WON not in states and State.LOST in states
