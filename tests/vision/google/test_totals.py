from dataclasses import replace

import pytest
from PIL import ImageDraw

import bot
from bot.board import GOOGLE_LEVELS, Board, Button, Level, MineTotal, Source, State, Tile
from bot.coach.advice import advise
from bot.coach.words import words
from bot.practice.desktop import PracticeDesktop
from bot.recording.replay import replay
from bot.solver.totals import total_for
from bot.vision.google.screenshot import read_screenshot
from calibration.images import load_image
from calibration.pixels import from_image
from tests.support.outside import SHARED, needs_shared
from tests.support.pictures import half_played, picture
from tests.support.totals import play_custom_total

EASY = GOOGLE_LEVELS["easy"]
# The numbers account for 6 mines, and say nothing of the four tiles in the corner.
TEN_COVERED = Board.parse("""
    ####2.....
    ####2.....
    ##421.....
    221.......
    ..........
    ..........
    ..........
    ..........
""")


def read(image):
    return read_screenshot(from_image(image))


@pytest.mark.parametrize("more", [-3, -1, 0, 1, 2])
@pytest.mark.parametrize("flags", [0, 0.5])
@pytest.mark.parametrize("usual", GOOGLE_LEVELS.values(), ids=str)
def test_a_counter_near_the_levels_total_is_taken_as_it_is(usual, flags, more):
    level = replace(usual, mines=usual.mines + more)
    shot = read(picture(half_played(level, 1, 0.3, flags), level)[0])
    assert (shot.mines, shot.board.total) == (level.mines, MineTotal(level.mines, Source.COUNTER))


@needs_shared
def test_a_counter_with_the_coloured_fringes_of_windows_is_read():
    shot = read_screenshot(load_image(SHARED / "screenshots" / "hard-fresh.png"))
    assert shot.board.total == MineTotal(99, Source.COUNTER)


@pytest.mark.parametrize(("mines", "state"), [(7, State.PLAYING), (10, State.WON)])
def test_ten_covered_tiles_are_a_win_only_if_the_counter_says_ten(mines, state):
    assert read(picture(TEN_COVERED, Level(10, 8, mines))[0]).state is state


def test_the_levels_total_wins_no_game_and_is_called_an_assumption():
    image, field = picture(TEN_COVERED, Level(10, 8, 7))
    bare = image.crop((field.left, field.top, field.right, field.bottom))
    shot = read_screenshot(from_image(bare), whole=True)
    assert (shot.state, shot.board.total) == (State.PLAYING, MineTotal(10, Source.LEVEL))
    said = " ".join(words(advise(shot.board)))
    assert "If this board has the usual 10 mines" in said
    assert "Only the board's size suggests that total" in said


def test_the_level_does_not_stand_in_for_a_total_that_the_counter_denies():
    level = Level(10, 8, 14)
    image, field = picture(half_played(level, 1, 0.3), level)
    x, y = field.left + 90, field.top + 90
    ImageDraw.Draw(image).rectangle((x, y, x + 60, y + 60), "white")
    shot = read(image)
    assert (shot.mines, total_for(shot.board)) == (None, None)


def test_read_image_and_replay_keep_the_total(tmp_path):
    picture(TEN_COVERED, Level(10, 8, 7))[0].save(tmp_path / "shot.png")
    corner = {(0, 0), (1, 0), (2, 0), (0, 1)}
    expected = bot.analyse(TEN_COVERED, 7)
    assert expected.mines.isdisjoint(corner)
    assert bot.analyse(TEN_COVERED, 10).mines >= corner
    assert bot.analyse(bot.read_image(tmp_path / "shot.png")) == expected
    (step,) = replay(tmp_path)
    assert (set(step.safe), set(step.mines)) == (expected.safe, expected.mines)


@pytest.mark.parametrize("seed", range(6))
def test_a_custom_total_is_played_to_its_true_end(seed):
    assert play_custom_total(seed) != ("lost", "by logic")


@pytest.mark.parametrize("seed", range(4))
def test_a_flag_that_has_left_its_place_proves_no_total(seed):
    desktop = PracticeDesktop(EASY, seed=seed)
    for seconds in 1, 0.2:  # Sooner, it can be the very picture of a planted one.
        desktop.click(desktop.grid.centre((2 + seed, 5)), Button.FLAG)
        desktop.sleep(seconds)
    boards = []
    for _ in range(25):
        boards.append(read_screenshot(desktop.capture(desktop.bounds)).board)
        desktop.sleep(0.04)
    assert {board.total.count for board in boards} == {10}
    assert boards[0].find(Tile.FLAG) and boards[-1].total.is_certain
