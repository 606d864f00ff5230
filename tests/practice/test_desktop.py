import numpy as np
import pytest

from benchmarks.stills import screenshot
from bot.board import Button, Level, State, Tile
from bot.errors import DesktopError
from bot.practice.desktop import PracticeDesktop
from bot.practice.paint import art, looks
from bot.practice.paint.looks import DARK, LIGHT, Style
from calibration.geometry import Region
from tests.support.practice_moves import (
    EASY,
    HARD,
    MEDIUM,
    click,
    look,
    open_centre,
    rest,
    safe_tiles,
)
from tests.support.solution import solution_of


def started(level=MEDIUM, **options):
    desktop = PracticeDesktop(level, **options)
    open_centre(desktop)
    return desktop


def shows(desktop, *colours):
    return np.isin(look(desktop, desktop.field), colours).any()


@pytest.mark.parametrize(
    ("level", "style"),
    [(HARD, Style()), (EASY, Style(1.1, DARK)), (Level(31, 5, 20), Style(0.67, sharp=False))],
)
def test_animation_leaves_no_trace(level, style):
    desktop = started(level, scale=style.scale, theme=style.theme, sharp=style.sharp)
    for mine, safe in zip(sorted(desktop.game.mines)[:5], safe_tiles(desktop.game), strict=False):
        click(desktop, mine, Button.FLAG)
        click(desktop, safe)
        desktop.sleep(0.05)
        look(desktop)
    rest(desktop)
    still = screenshot(desktop.game.board(), level, style)
    assert (look(desktop, desktop.field) == still.pixels[still.grid.field.slices] & 0xFFFFFF).all()


@pytest.mark.parametrize("region", [Region(200, 200, 90, 70), Region(0, 0, 150, 333)])
def test_a_region_is_that_part_of_the_screen_even_in_the_shake(region):
    whole, part = started(scale=1.25), started(scale=1.25)
    whole.sleep(0.3)
    part.sleep(0.3)
    assert (look(part, region) == look(whole, whole.bounds)[region.slices]).all()


def test_the_picture_lags_by_a_frame_or_two():
    desktop = PracticeDesktop(EASY)
    lit = looks.mix(LIGHT.grass[0], looks.WHITE, 0.25)
    desktop.move(desktop.grid.centre((0, 0)))
    assert not shows(desktop, lit)
    desktop.sleep(2 / 60)
    assert shows(desktop, lit)


def test_the_shake_blurs_the_tiles_for_a_second():
    desktop = started(HARD)
    far_corner = Region(desktop.field.left, desktop.field.top, 60, 60)
    desktop.sleep(0.2)
    shades = set()
    for _ in range(5):
        desktop.sleep(1 / 60)
        shades.update(look(desktop, far_corner).flat)
    assert shades > set(LIGHT.grass)
    desktop.sleep(1)
    assert set(look(desktop, far_corner).flat) == set(LIGHT.grass)


def test_flying_grass_hides_an_opened_tile_at_first():
    desktop = started()
    rest(desktop)
    tile = next(at for at in safe_tiles(desktop.game) if solution_of(desktop.game)[at].number)
    click(desktop, tile)
    digit = looks.DIGIT_COLOURS[desktop.game[tile].number - 1]
    x, y = desktop.grid.centre(tile)
    rest(desktop, 2 / 60)
    assert digit not in look(desktop, Region(x - 6, y - 6, 12, 12))
    rest(desktop)
    assert digit in look(desktop, Region(x - 6, y - 6, 12, 12))


def test_the_tutorial_goes_at_the_first_button_down():
    desktop = PracticeDesktop(EASY)
    assert shows(desktop, looks.WHITE)
    assert not shows(PracticeDesktop(EASY, tutorial=False), looks.WHITE)
    click(desktop, (0, 0), Button.FLAG)
    rest(desktop, 0.25)
    assert not shows(desktop, looks.WHITE)


def test_a_win_brings_water_then_the_card_whose_button_restarts():
    desktop = started(EASY)
    for tile in safe_tiles(desktop.game):
        click(desktop, tile)
    rest(desktop, 4)
    assert shows(desktop, *looks.WATER) and not shows(desktop, *LIGHT.dirt, art.SKY)
    rest(desktop, 3)
    assert shows(desktop, art.SKY) and not shows(desktop, *looks.WATER, *LIGHT.dirt)
    click(desktop, (5, 6))
    assert [game.state for game in desktop.games] == [State.WON, State.FRESH]


def test_after_a_loss_only_a_late_click_brings_the_card():
    desktop = started()
    click(desktop, min(desktop.game.mines))
    click(desktop, (0, 0))
    rest(desktop, 2.2)
    assert shows(desktop, *looks.MINE_COLOURS) and not shows(desktop, art.SKY)
    click(desktop, (0, 0))
    rest(desktop, 0.05)
    assert shows(desktop, art.SKY) and shows(desktop, *LIGHT.dirt)


def test_a_restart_skips_no_board():
    once, twice = started(EASY), started(EASY)
    for desktop in (once, twice, twice):
        desktop.press_key("r")
    open_centre(once)
    open_centre(twice)
    assert once.game.mines == twice.game.mines != twice.games[0].mines


def test_the_menu_swallows_the_click_that_closes_it_and_changes_level():
    desktop = PracticeDesktop(HARD, origin=(0, 0))
    desktop.click((40, 30), Button.DIG)
    click(desktop, (20, 15))
    assert desktop.game.board()[20, 15] is Tile.COVERED
    desktop.click((40, 30), Button.DIG)
    desktop.click((60, 85), Button.DIG)
    assert desktop.game.level == MEDIUM


def test_a_stalled_page_shows_its_input_afterwards():
    desktop = started()
    rest(desktop)
    desktop.stall(1)
    click(desktop, min(desktop.game.mines), Button.FLAG)
    rest(desktop, 0.9)
    assert not shows(desktop, looks.FLAG_RED)
    rest(desktop, 0.3)
    assert shows(desktop, looks.FLAG_RED)


def test_the_largest_grid_fills_its_field():
    desktop = PracticeDesktop(Level(100, 100, 1000), scale=0.5, tutorial=False)
    assert look(desktop, desktop.field).shape == (1250, 1250)
    assert np.isin(look(desktop, desktop.field), LIGHT.grass).all()


def test_a_capture_off_the_screen_is_refused():
    with pytest.raises(DesktopError, match="not on the screen"):
        PracticeDesktop(EASY).capture(Region(-1, 0, 10, 10))
