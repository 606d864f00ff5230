"""Pictures that a finder might take for a board."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from bot.practice.paint.looks import LIGHT


def checkerboard(rng, shades, columns, rows, pitch, behind):
    image = Image.new("RGB", (700, 560), behind)
    left, top = rng.randrange(5, 60), rng.randrange(5, 60)
    for column, row in np.ndindex(columns, rows):
        x, y = left + column * pitch, top + row * pitch
        ImageDraw.Draw(image).rectangle((x, y, x + pitch, y + pitch), shades[(column + row) % 2])
    return image


def noise(rng, size, around=(128, 128, 128), spread=128):
    grain = np.random.default_rng(rng.randrange(999)).uniform(-spread, spread, (*size[::-1], 3))
    return Image.fromarray(np.clip(grain + around, 0, 255).astype(np.uint8))


def page_of_text(rng):
    image = Image.new("RGB", (700, 560), rng.choice(["white", "#202124", "#AAD751"]))
    for y in range(0, 560, 18):
        words = "".join(rng.choices("12345678 #.minesweeper", k=110))
        ImageDraw.Draw(image).text((4, y), words, rng.choice(["#1976D2", "gray"]), font_size=13)
    return image


def spreadsheet(rng):
    image, pitch = Image.new("RGB", (700, 560), "#E2EFDA"), rng.randint(14, 40)
    for at in range(0, 700, pitch):
        ImageDraw.Draw(image).line((at, 0, at, 560), "#D0DDC8")
        ImageDraw.Draw(image).line((0, at, 700, at), "#D0DDC8")
    return image


def stripes(rng):
    image, pitch = Image.new("RGB", (700, 560), "#AAD751"), rng.randint(14, 40)
    for x in range(0, 700, 2 * pitch):
        ImageDraw.Draw(image).rectangle((x, 0, x + pitch, 560), "#A2D149")
    return image


def lawn(rng):
    return noise(rng, (70, 56), (150, 200, 80), 25).resize((700, 560), rng.choice([0, 3]))


NOT_BOARDS = {
    "one colour": lambda rng: Image.new("RGB", (640, 480), rng.choice([*LIGHT.grass, 0, 0x51D7AA])),
    "noise": lambda rng: noise(rng, (500, 400), spread=rng.choice([6, 128])),
    "clouds": lambda rng: noise(rng, (16, 12)).resize((800, 600)).filter(ImageFilter.BLUR),
    "lawn": lawn,
    "text": page_of_text,
    "spreadsheet": spreadsheet,
    "stripes": stripes,
    "chess": lambda rng: checkerboard(rng, ("#EEEED2", "#769656"), 8, 8, 55, "#312E2B"),
    "transparency": lambda rng: checkerboard(rng, ("#FFFFFF", "#EEEEEE"), 24, 20, 16, "gray"),
    "snake": lambda rng: checkerboard(rng, ("#AAD751", "#A2D149"), 17, 15, 32, "#578A34"),
    "checked cloth": lambda rng: checkerboard(rng, ("#AAD751", "#A2D149"), 40, 40, 23, "#AAD751"),
    "a speck": lambda rng: noise(rng, (rng.randint(1, 9), rng.randint(1, 9))),
}
