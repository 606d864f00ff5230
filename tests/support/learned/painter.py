"""Makes up a look from a seed, and paints boards in it. It shares no code with the reader."""

import colorsys
import random
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board import neighbourhoods

ROOT = Path(__file__).resolve().parents[3]
TYPEFACES = [
    None,  # Pillow's own.
    *sorted((ROOT / "bot" / "practice" / "fonts").glob("*.ttf")),
    *sorted(Path("/usr/share/fonts/truetype").glob("dejavu/DejaVuS*.ttf")),
    *sorted(Path("/usr/share/fonts/truetype").glob("liberation/*-[RB]*[rd].ttf")),
]
DOTS = ["4", "35", "068", "0268", "02468", "023568", "0234568", "01235678"]  # Places of nine.
ZOOM = 3


@cache
def font(typeface, size):
    return ImageFont.truetype(typeface, size) if typeface else ImageFont.load_default(size)


def colour(rng, darkest, lightest, most_saturated=0.7):
    hue, light = rng.random(), rng.uniform(darkest, lightest)
    saturation = rng.choice([0, rng.uniform(0, most_saturated), most_saturated])
    return np.array(colorsys.hls_to_rgb(hue, light, saturation)) * 255


def rgb(values):
    return tuple(np.clip(values, 0, 255).astype(int).tolist())


class MadeUpLook:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.pitch = rng.choice([rng.randint(18, 30), rng.randint(24, 48), rng.randint(40, 64)])
        self.row_pitch = round(self.pitch * rng.choice([1, 1, 1, rng.uniform(0.88, 1.12)]))
        is_dark = rng.random() < 0.35
        light, dark = (0.72, 0.97), (0.05, 0.22)
        self.opened = colour(rng, *(dark if is_dark else light), 0.4)
        self.covered = self._apart(rng, 45, [self.opened], 0.25, 0.75)
        self.page = self._apart(rng, 25, [self.opened, self.covered], 0, 1)
        inks = [colour(rng, *((0.6, 0.85) if is_dark else (0.1, 0.4)), 1) for _ in range(8)]
        self.inks = inks if rng.random() < 0.7 else inks[:1] * 8
        self.tints = [self.opened] * 8
        if rng.random() < 0.15:
            self.tints = [colour(rng, *((0.1, 0.3) if is_dark else (0.7, 0.85))) for _ in range(8)]
        self.typeface, self.type_size = rng.choice(TYPEFACES), rng.uniform(0.5, 0.85)
        self.symbols = {}
        self.has_dots = rng.random() < 0.06
        self.checker = rng.choice([0, 0, 0, rng.uniform(8, 18)])
        self.gap = rng.choice(
            [0] * 4 * bool(self.checker) + [1, 2, 0.06 * self.pitch, 0.12 * self.pitch]
        )
        self.corner = rng.choice([0, 0, 0.1, 0.25]) * self.pitch * bool(self.gap)
        self.bevel = rng.choice([0, 0, 0.08, 0.12]) * self.pitch
        self.gradient = rng.choice([0, 0, 0, rng.uniform(15, 40)])
        self.has_seams = self.checker or rng.random() < 0.8
        self.flag = rng.choice(["pennant", "pennant", "banner", "F"])
        self.flag_ink = self._apart(rng, 130, [self.covered], 0, 1)
        self.margins = [round(self.pitch * rng.uniform(least, 3)) for least in (0.4, 1.5, 0.4, 0.4)]

    @staticmethod
    def _apart(rng, least, others, darkest, lightest):
        while True:
            found = colour(rng, darkest, lightest)
            if all(abs((found - other) @ (0.25, 0.5, 0.25)) > 0.6 * least for other in others):
                return found

    def centre(self, tile):
        x, y = (at + 0.5 for at in tile)
        return round(self.margins[0] + x * self.pitch), round(self.margins[1] + y * self.row_pitch)

    def paint(self, lines):
        left, top, right, bottom = self.margins
        width, height = len(lines[0]) * self.pitch, len(lines) * self.row_pitch
        image = Image.new("RGB", (left + width + right, top + height + bottom), rgb(self.page))
        words = font(self.typeface, self.pitch * 0.6)
        ImageDraw.Draw(image).text(
            (left, top / 2), "Mines 12   0:37", rgb(self.covered), words, "lm"
        )
        for row, line in enumerate(lines):
            for column, mark in enumerate(line):
                shade = self.checker * ((row + column) % 2)
                if mark in "#F":
                    shade += self.gradient * (column / len(line) + row / len(lines) - 1) / 2
                place = left + column * self.pitch, top + row * self.row_pitch
                image.paste(self.tile(mark, round(shade)), place)
        return image

    @cache  # noqa: B019
    def tile(self, mark, shade):
        width, height = ZOOM * self.pitch, ZOOM * self.row_pitch
        is_covered = mark in "#F"
        face = self.tints[int(mark) - 1] if mark.isdigit() else self.opened
        face = (self.covered if is_covered else face) - shade
        if mark == "F" and self.flag == "colour":
            face, mark = np.array(self.flag_ink), "#"
        behind = self.page if self.has_seams or is_covered else self.opened
        image = Image.new("RGB", (width, height), rgb(behind))
        draw, inset = ImageDraw.Draw(image), ZOOM * self.gap / 2
        box = np.array([inset, inset, width - inset - 1, height - inset - 1])
        layers = [((0, 0, 0, 0), 0)]
        if is_covered and self.bevel:
            layers = [((0, 0, 0, 0), 45), ((1, 1, 0, 0), -45), ((1, 1, -1, -1), 0)]
        for insets, lighter in layers:
            corners = (box + ZOOM * self.bevel * np.array(insets)).round().tolist()
            draw.rounded_rectangle(corners, int(ZOOM * self.corner), rgb(face + lighter))
        self._glyph(draw, mark, np.array([width, height]))
        return image.reduce(ZOOM)

    def _glyph(self, draw, mark, size):
        def at(*shares):
            return (np.reshape(shares, (-1, 2)) * size).ravel().tolist()

        ink = rgb(self.inks[int(mark) - 1] if mark.isdigit() else self.flag_ink)
        if mark.isdigit() and self.has_dots:
            for place in DOTS[int(mark) - 1]:
                y, x = (0.28 + 0.22 * it for it in divmod(int(place), 3))
                draw.ellipse(at(x - 0.08, y - 0.08, x + 0.08, y + 0.08), ink)
        elif mark.isdigit() or mark == self.flag:
            draw.text(
                at(0.5, 0.5),
                self.symbols.get(mark, mark),
                ink,
                font(self.typeface, self.type_size * size[1]),
                "mm",
            )
        elif mark == "F":
            draw.rectangle(at(0.33, 0.24, 0.39, 0.78), ink)
            tip = (0.72, 0.39) if self.flag == "pennant" else (0.72, 0.24, 0.72, 0.52)
            draw.polygon(at(0.36, 0.24, *tip, 0.36, 0.52), ink)
        elif mark == "*":
            draw.ellipse(at(0.27, 0.27, 0.73, 0.73), rgb(self.inks[7]))


def plain_look():
    """Blue tiles with gaps on a dark page, for tests of one thing at a time."""
    look = MadeUpLook(0)
    look.pitch = look.row_pitch = 32
    look.covered, look.opened, look.page = np.array([[70, 130, 200], [245, 240, 225], [40, 40, 50]])
    look.tints, look.inks, look.flag_ink = [look.opened] * 8, [look.page] * 8, (250, 220, 60)
    look.typeface, look.type_size, look.flag, look.margins = None, 0.7, "pennant", [45, 60, 45, 45]
    look.gap, look.has_seams = 2, True
    look.has_dots = look.checker = look.corner = look.bevel = look.gradient = 0
    return look


class Minefield:
    """A game whose first dig, at `start`, opens a patch."""

    def __init__(self, rng, columns, rows, density=0.15):
        self.columns, self.rows = columns, rows
        self.around = neighbourhoods(columns, rows)
        self.start = rng.randrange(1, columns - 1), rng.randrange(1, rows - 1)
        free = sorted(self.around.keys() - {self.start, *self.around[self.start]})
        self.mines = set(rng.sample(free, round(density * columns * rows)))
        self.opened, self.flags, self.is_lost = set(), set(), False

    def number(self, tile):
        return len(self.mines.intersection(self.around[tile]))

    def dig(self, tile):
        self.is_lost |= tile in self.mines
        waiting = [] if self.is_lost else [tile]
        while waiting:
            if (tile := waiting.pop()) not in self.opened | self.flags:
                self.opened.add(tile)
                waiting += [] if self.number(tile) else self.around[tile]

    @property
    def frontier(self):
        return sorted({at for tile in self.opened for at in self.around[tile]} - self.opened)

    @property
    def lines(self):
        def mark(tile):
            if tile in self.opened:
                return str(self.number(tile) or ".")
            return (
                "F" if tile in self.flags else "*" if self.is_lost and tile in self.mines else "#"
            )

        return tuple("".join(mark((x, y)) for x in range(self.columns)) for y in range(self.rows))


def game_in_progress(seed):
    rng = random.Random(f"game {seed}")
    columns, rows = rng.choice([(8, 8), (9, 9), (10, 14), (16, 16), (20, 12), (30, 16)])
    game = Minefield(rng, columns, rows, rng.uniform(0.12, 0.21))
    game.dig(game.start)
    for _ in range(rng.randrange(columns * rows // 4)):
        if len(safe := [tile for tile in game.frontier if tile not in game.mines]) > 3:
            game.dig(rng.choice(safe))
    share = rng.choice([0, 0.4, 0.8])
    game.flags = {tile for tile in game.frontier if tile in game.mines and rng.random() < share}
    return game
