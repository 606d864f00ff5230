"""The caption: buttons, the panel's words, and where needed a picture of its board."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.coach.painting import PAPER, font, paragraph, stacked
from bot.coach.picture import close_up, marked, plain_board
from bot.coach.session import Offer
from calibration.geometry import Point, Region

BUTTON, _BORDER = "#24506E", "#5A5A5A"

# Times the size of the font.
_WIDTHS = 22, 16, 11, 40  # The best to read comes first.
_BUTTON_HEIGHT, _GAP, _PITCH = 2.0, 0.6, 2.2

_SMALLEST_FONT, _LINES_ON_A_SCREEN = 15, 66
_LONGEST_SIDE = 42  # Of the board's picture, in font sizes.


class Caption(NamedTuple):
    picture: Image.Image
    buttons: dict[str, Region]

    def request_at(self, point: Point) -> str | None:
        return next((name for name, box in self.buttons.items() if box.contains(point)), None)


def font_size(screen: Region) -> int:
    return max(_SMALLEST_FONT, screen.height // _LINES_ON_A_SCREEN)


def beside(
    offer: Offer, game: Region, screen: Region, *, with_board: bool
) -> tuple[Caption, Region] | None:
    """A caption, and a place for it on the screen that is clear of the game, if there is one."""
    size = font_size(screen)
    boards = [board_picture(offer, size, whole=False), None] if with_board else [None]
    for board in boards:
        for width in _WIDTHS:
            caption = compose(offer, width * size, size, board)
            for place in _places_around(game, caption.picture.size, screen):
                if screen.encloses(place):
                    return caption, place
    return None


def board_picture(offer: Offer, size: int, *, whole: bool) -> Image.Image:
    """In plain tiles, since a copy of the screen would be found as a second game."""
    board, marks = offer.board, offer.panel.marks
    background, grid = plain_board(board, round(_PITCH * size))
    picture = marked(marks, board, background, grid)
    return picture if whole else close_up(picture, marks, grid)


def compose(offer: Offer, width: int, size: int, board: Image.Image | None) -> Caption:
    """The buttons come first, so that they stay under the pointer when the words change."""
    gap, height = round(_GAP * size), round(_BUTTON_HEIGHT * size)
    buttons, x, y = {}, 0, 0
    for name in offer.requests:
        length = max(height, round(font(size).getlength(name)) + 2 * gap)
        if x + length > width:
            x, y = 0, y + height + gap
        buttons[name] = Region(x, y, length, height)
        x += length + gap
    bar = Image.new("RGB", (width, y + height if buttons else 1), PAPER)
    pen = ImageDraw.Draw(bar)
    for name, box in buttons.items():
        pen.rounded_rectangle((box.left, box.top, box.right - 1, box.bottom - 1), gap // 2, BUTTON)
        pen.text(box.centre, name, PAPER, font(size), "mm")
    parts = [bar, paragraph(offer.panel.text, width, size)]
    if board:
        board = board.copy()
        board.thumbnail((width, _LONGEST_SIDE * size))
        parts.append(board)
    picture = ImageOps.expand(stacked(parts, gap - 1), 1, _BORDER)
    inside = Region(-gap, -gap, 0, 0)
    return Caption(picture, {name: box.within(inside) for name, box in buttons.items()})


def _places_around(game: Region, size: tuple[int, int], screen: Region) -> Iterator[Region]:
    """Right, left, below and above."""
    width, height = size
    level = max(screen.top, min(game.top, screen.bottom - height))
    aligned = max(screen.left, min(game.left, screen.right - width))
    yield Region(game.right, level, width, height)
    yield Region(game.left - width, level, width, height)
    yield Region(aligned, game.bottom, width, height)
    yield Region(aligned, game.top - height, width, height)
