"""Snips blocks of tiles out of known boards, and judges the advice on them.

`python -m tests.support.crops FIRST LAST` tries those seeds.
"""

import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from PIL import Image

from bot.board import GOOGLE_LEVELS, Board, Level, Tile
from bot.coach.advice import advise
from bot.coach.words import words
from bot.practice.paint.looks import DARK, Style
from bot.solver import analyse
from bot.vision.google.saved import read_saved
from calibration.errors import NoBoardError
from calibration.google.locate import find_boards
from calibration.pixels import from_image
from tests.support.pictures import half_played, picture

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()
FIXTURES = Path(__file__).parents[2] / "fixtures" / "screenshots"
SAVED = ["medium.png", "medium-125-dark.png", "hard-67-wide-gamut.png", "hard-night-light.jpg"]
PAINTED = [
    (EASY, Style()),
    (MEDIUM, Style(1.5)),
    (HARD, Style(1.1, sharp=False)),
    (HARD, Style(2, DARK)),
    (Level(30, 16, 99), Style()),
]


@cache
def source(index):
    """A picture, its grid, its board, and the analysis of all of that board."""
    if index < len(SAVED):
        path = FIXTURES / SAVED[index]
        image, board = (
            Image.open(path).convert("RGB"),
            Board.parse(path.with_suffix(".txt").read_text()),
        )
        mines = None
    else:
        level, style = PAINTED[index - len(SAVED)]
        board, mines = half_played(level, index), level.mines
        image, _ = picture(board, level, style)
    return image, find_boards(from_image(image))[0].grid, board, analyse(board, mines)


def judge(seed, size=None):
    """What becomes of one crop. Half are cut within 3 pixels of tile borders, half anywhere."""
    rng = random.Random(seed)
    image, grid, board, whole = source(seed % (len(SAVED) + len(PAINTED)))
    columns, rows = size or (rng.randint(3, grid.columns), rng.randint(3, grid.rows))
    column, row = (
        rng.randint(0, max(0, grid.columns - columns)),
        rng.randint(0, max(0, grid.rows - rows)),
    )
    most = 3 if seed % 2 else round(2.5 * grid.pitch)
    left, top = grid.left + column * grid.pitch, grid.top + row * grid.pitch
    box = (
        max(0, round(left) - rng.randint(-3, most)),
        max(0, round(top) - rng.randint(-3, most)),
        min(image.width, round(left + columns * grid.pitch) + rng.randint(-3, most)),
        min(image.height, round(top + rows * grid.pitch) + rng.randint(-3, most)),
    )
    try:
        shot = read_saved(from_image(image.crop(box))).shot
    except NoBoardError:
        block = "".join(line[column : column + columns] for line in board.lines[row : row + rows])
        return "refused" if any(map(str.isdigit, block)) else "no number"
    found = shot.calibration.grid
    across = round((box[0] + found.left - grid.left) / grid.pitch)
    down = round((box[1] + found.top - grid.top) / grid.pitch)

    def on_whole(tiles):
        return {(x + across, y + down) for x, y in tiles}

    if shot.state.is_over or abs(found.pitch / grid.pitch - 1) > 0.03:
        return "misread"
    if any(
        tile not in (Tile.UNKNOWN, board[x + across, y + down])
        for (x, y), tile in shot.board.tiles()
    ):
        return "misread"
    advice = advise(shot.board, state=shot.state)
    said = " ".join(words(advice))
    if not (
        on_whole(advice.analysis.safe) <= whole.safe
        and on_whole(advice.analysis.mines) <= whole.mines
    ):
        return "wrongly certain"
    is_part = (found.columns, found.rows) != (grid.columns, grid.rows)
    return "taken for whole" if is_part and "part of a board" not in said else "answered"


if __name__ == "__main__":
    print(dict(Counter(map(judge, range(int(sys.argv[1]), int(sys.argv[2]) + 1)))))
