"""Seeded pictures of grids that are no Minesweeper, in made-up looks."""

import calendar
import random

from PIL import Image, ImageDraw

from tests.support.learned.painter import MadeUpLook, font, rgb


def sudoku(rng):
    digits = rng.sample(range(1, 10), 9)
    given = rng.uniform(0.2, 0.6)
    return [
        [digits[(3 * y + y // 3 + x) % 9] if rng.random() < given else "" for x in range(9)]
        for y in range(9)
    ]


def game_2048(rng):
    side = rng.choice([4, 5, 6, 8])
    return [rng.choices(["", 2, 4, 8, 16, 32], [8, 5, 3, 2, 1, 1], k=side) for _ in range(side)]


def month(rng):
    weeks = calendar.monthcalendar(rng.randint(2000, 2030), rng.randint(1, 12))
    return [list("MTWTFSS"), *([day or "" for day in week] for week in weeks)]


def spreadsheet(rng):
    """A block of small numbers, which is as near to Minesweeper as a table gets."""
    width, height, most = rng.randint(2, 8), rng.randint(3, 9), rng.choice([2, 3, 5, 9])
    return [
        [
            rng.randint(1, most) if x < width and y < height and rng.random() < 0.8 else ""
            for x in range(12)
        ]
        for y in range(14)
    ]


def keypad(rng):
    keys = ["789/(", "456*)", "123-%", "0.=+C", "ABDEF"]
    side = rng.choice([4, 5, 5])
    return [list(row[:side]) for row in keys[:side]]


def chess(rng):
    ranks = ["RNBQKBNR", "P" * 8, *[" " * 8] * 4, "P" * 8, "RNBQKBNR"]
    return [[piece.strip() if rng.random() < 0.8 else "" for piece in rank] for rank in ranks]


def nonogram(rng):
    side = rng.choice([5, 8, 10])
    filled = [[rng.random() < 0.5 for _ in range(side)] for _ in range(side)]

    def clues(line):
        runs = "".join("x" if it else " " for it in line).split()
        return ["", "", "", *map(len, runs)][-3:]

    above = zip(*map(clues, zip(*filled, strict=True)), strict=True)
    beside = [
        clues(row) + [None if it and rng.random() < 0.5 else "" for it in row] for row in filled
    ]
    return [["", "", "", *row] for row in above] + beside


OTHER_GRIDS = [sudoku, game_2048, month, spreadsheet, keypad, chess, nonogram]


def other_grid(seed):
    """Empty cells often have a ground of their own, as covered tiles do. None is a filled one."""
    rng, look = random.Random(f"grid {seed}"), MadeUpLook(seed)
    kind = OTHER_GRIDS[seed % len(OTHER_GRIDS)]
    cells, pitch = kind(rng), look.pitch
    empty = rng.choice([look.opened, look.covered])
    image = Image.new(
        "RGB", ((len(cells[0]) + 2) * pitch, (len(cells) + 2) * pitch), rgb(look.page)
    )
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(cells, 1):
        for x, cell in enumerate(row, 1):
            ground = look.inks[0] if cell is None else look.opened if cell else empty
            if kind is chess:
                ground = (look.opened, look.covered)[(x + y) % 2]
            box = x * pitch + 1, y * pitch + 1, (x + 1) * pitch - 2, (y + 1) * pitch - 2
            draw.rounded_rectangle(box, int(look.corner), rgb(ground))
            middle = (x + 0.5) * pitch, (y + 0.5) * pitch
            draw.text(
                middle, str(cell or ""), rgb(look.inks[0]), font(look.typeface, 0.6 * pitch), "mm"
            )
    return image
