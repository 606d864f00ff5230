from PIL import ImageDraw

from bot.board import Button
from bot.looks.learned import Learned
from bot.vision.observation import View
from calibration.pixels import Frame, from_image
from tests.support.learned.painter import plain_look

BOARD = ("..1#####", "..2#####", "..2#####", "..113###", "....1###", "11212###", "########")


def test_a_dug_tile_that_was_only_under_the_pointer_ends_the_view_when_it_reads_covered():
    look, tile = plain_look(), (6, 3)
    image, (x, y) = look.paint(BOARD), look.centre(tile)
    bare = from_image(image)
    ImageDraw.Draw(image).polygon((x - 4, y - 8, x + 7, y + 4, x - 4, y + 8), "white", "black")
    reader = Learned().follow(Learned().find(bare)[0], Frame(bare, 0), fresh=False, menu_open=False)

    def steady(pixels, time):
        reader.read(Frame(pixels, time))
        return reader.read(Frame(pixels, time + 1))

    steady(bare, 0)
    reader.expect(tile, Button.DIG)
    assert steady(from_image(image), 2).opened == [tile]
    assert steady(bare, 4).view is View.GONE
