"""Advice drawn over a board, whose rows and columns are labelled."""

from dataclasses import replace
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.board import Board, Position, Tile
from bot.coach.advice import Advice
from bot.coach.marks import Marks
from bot.coach.pen import BLACK, WHITE, Pen
from bot.coach.phrases import percent
from calibration.geometry import Grid, Region

_SMALLEST_PITCH = 20
"""Smaller tiles are enlarged, so that a percentage can be read."""

_PLAIN_PITCH = 36
_COVERED, _OPENED = "#A9B4C0", "#F4F1EA"

# Shares of a tile's side.
_THIN_FRAME, _THICK_FRAME = 0.04, 0.13
_LETTERING = 0.28

_SMALLEST_LETTERING = 12  # Pixels.
_LINE_HEIGHT = 1.5  # Times the size of the lettering.


def plain_board(board: Board) -> tuple[Image.Image, Grid]:
    """A picture of a text board, and where its tiles are."""
    grid = Grid(0, 0, _PLAIN_PITCH, board.columns, board.rows)
    image = Image.new("RGB", (grid.field.width, grid.field.height), WHITE)
    pen = Pen(image, grid)
    for position, tile in board.tiles():
        pen.draw.rectangle(pen.box(position, 0.02), _COVERED if tile.number is None else _OPENED)
        if tile not in (Tile.COVERED, Tile.BLANK):
            pen.write(position, tile.value, 0.6, BLACK)
    return image, grid


def illustrate(advice: Advice, marks: Marks, background: Image.Image, grid: Grid) -> Image.Image:
    """A copy of the background with the marks on its tiles."""
    image, grid = _legible(background, grid)
    pen = Pen(image, grid)
    if marks.area:
        pen.outline(marks.area, _THICK_FRAME)
    for numbers, thickness in (marks.later_numbers, _THIN_FRAME), (marks.numbers, _THICK_FRAME):
        for number in numbers:
            pen.frame(number, thickness)
    in_doubt = _in_doubt(advice) if marks.odds else []
    far_off = [tile for tile in in_doubt if not _touches_a_number(advice.board, tile)]
    for tile in set(in_doubt).difference(far_off) | ({marks.guess} if marks.guess else set()):
        pen.odds(tile, advice.risk(tile), best=tile == marks.guess)
    for tile in marks.safe:
        pen.safe(tile)
    for tile in marks.mines:
        pen.mine(tile)
    for tile in advice.flags & (marks.safe | marks.mines):
        pen.pennant(tile)
    if marks.fatal:
        pen.fatal(marks.fatal)
    # All the tiles that touch no number have the same chance.
    risk = percent(advice.risk(far_off[0])) if far_off else ""
    return _labelled(image, grid, risk and f"Each tile that touches no number: {risk} risk")


def _legible(image: Image.Image, grid: Grid) -> tuple[Image.Image, Grid]:
    zoom = ceil(_SMALLEST_PITCH / grid.pitch)
    return (
        image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC),
        replace(grid, left=grid.left * zoom, top=grid.top * zoom, pitch=grid.pitch * zoom),
    )


def _in_doubt(advice: Advice) -> list[Position]:
    certain = advice.analysis.safe | advice.analysis.mines
    covered = [] if advice.state.is_over else advice.board.find(Tile.COVERED, Tile.FLAG)
    return [tile for tile in covered if tile not in certain]


def _touches_a_number(board: Board, tile: Position) -> bool:
    return any(board[other].number is not None for other in board.neighbours(tile))


def _labelled(image: Image.Image, grid: Grid, caption: str) -> Image.Image:
    """Number the columns and rows, and put the caption below. The picture grows if it has to."""
    size = max(_SMALLEST_LETTERING, round(_LETTERING * grid.pitch))
    font, strip = ImageFont.load_default(size), round(_LINE_HEIGHT * size)
    left, top = max(0, strip - grid.field.left), max(0, strip - grid.field.top)
    grid = replace(grid, left=grid.left + left, top=grid.top + top)
    field = grid.field
    below = Region(field.left, field.bottom, ceil(font.getlength(caption)), strip * bool(caption))
    width, height = max(image.width + left, below.right), max(image.height + top, below.bottom)
    labelled = Image.new("RGB", (width, height), WHITE)
    labelled.paste(image, (left, top))
    labelled.paste(WHITE, (field.left - strip, field.top - strip, field.right, field.top))
    labelled.paste(WHITE, (field.left - strip, field.top, field.left, field.bottom))
    labelled.paste(WHITE, (below.left, below.top, below.right, below.bottom))
    draw = ImageDraw.Draw(labelled)
    for column in range(grid.columns):
        x, _ = grid.centre((column, 0))
        draw.text((x, field.top - strip / 2), str(column), BLACK, font, "mm")
    for row in range(grid.rows):
        _, y = grid.centre((0, row))
        draw.text((field.left - strip / 2, y), str(row), BLACK, font, "mm")
    draw.text((below.left, below.top + strip / 2), caption, BLACK, font, "lm")
    return labelled
