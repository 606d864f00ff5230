import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.board import GOOGLE_LEVELS, Button
from bot.practice.desktop import PracticeDesktop
from bot.vision.google.reader import GoogleReader
from calibration.google.locate import find_boards
from calibration.pixels import Frame, from_image, to_image

MEDIUM = GOOGLE_LEVELS["medium"]


def under_tutorial(pixels, centre, opacity):
    """As in Google's game: 60% black, with a white drawing."""
    image = to_image(pixels).convert("RGB")
    layer = Image.new("RGBA", (120, 120))
    pen = ImageDraw.Draw(layer)
    pen.rounded_rectangle((0, 0, 119, 119), 16, fill=(0, 0, 0, round(153 * opacity)))
    white = 255, 255, 255, round(255 * opacity)
    pen.ellipse((60, 40, 104, 104), outline=white, width=2)
    pen.polygon([(40, 16), (52, 26), (24, 68), (12, 56)], fill=white)
    image.paste(layer, (centre[0] - 60, centre[1] - 60), layer)
    return from_image(image)


def reader_of_fresh_board(first, centre):
    calibration = find_boards(first)[0]
    frame = Frame(under_tutorial(first, centre, 1), 0)
    reader = GoogleReader(calibration, frame, fresh=True, menu_open=False)
    reader.read(frame)
    reader.expect((0, 0), Button.DIG)
    return reader


@pytest.mark.parametrize("seed", range(8))
def test_no_digit_is_misread_under_a_tutorial_that_a_busy_browser_fades_late(seed):
    desktop = PracticeDesktop(MEDIUM, seed=seed, tutorial=False)
    centre = desktop.grid.centre((9, 7))
    reader = reader_of_fresh_board(desktop.capture(desktop.bounds), centre)
    desktop.click(centre, Button.DIG)
    desktop.sleep(0.25)
    numbers = {}
    for opacity in np.linspace(0.5, 0, 21):
        pixels = under_tutorial(desktop.capture(desktop.bounds), centre, opacity)
        numbers |= reader.read(Frame(pixels, desktop.now())).numbers
        desktop.sleep(0.02)
    truth = desktop.game.board()
    assert {at: number for at, number in numbers.items() if number != truth[at].number} == {}
    assert len(numbers) > 9


def test_a_second_reading_notices_a_digit_that_differs_from_the_first():
    desktop = PracticeDesktop(MEDIUM, seed=0, tutorial=False)
    calibration = find_boards(desktop.capture(desktop.bounds))[0]
    desktop.click(desktop.grid.centre((9, 7)), Button.DIG)
    desktop.sleep(2)
    frame = Frame(desktop.capture(desktop.bounds), 0)
    reader = GoogleReader(calibration, frame, fresh=False, menu_open=False)
    seen = reader.read(frame)
    assert seen.is_consistent()

    even = {number: at for at, number in seen.numbers.items() if sum(at) % 2 == 0}
    (x1, y1), (x2, y2) = desktop.grid.centre(even[1]), desktop.grid.centre(even[2])
    altered = frame.pixels.copy()
    altered[y1 - 12 : y1 + 12, x1 - 12 : x1 + 12] = altered[y2 - 12 : y2 + 12, x2 - 12 : x2 + 12]
    again = reader.read(Frame(altered, 1))
    assert not again.is_consistent()
    assert again.confirms([even[2]]) and not again.confirms([even[1], even[2]])


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_read_under_the_tutorial_in_an_old_picture_that_follows_its_end(seed):
    desktop = PracticeDesktop(MEDIUM, seed=seed, tutorial=False)
    centre = desktop.grid.centre((9, 7))
    fresh = desktop.capture(desktop.bounds)
    reader = reader_of_fresh_board(fresh, centre)
    desktop.click(centre, Button.DIG)
    desktop.sleep(0.25)
    reader.read(Frame(fresh, desktop.now()))
    faint = under_tutorial(desktop.capture(desktop.bounds), centre, 0.05)
    seen = reader.read(Frame(faint, desktop.now()))
    assert seen.numbers.keys().isdisjoint((x, y) for x in range(8, 11) for y in range(6, 9))
