"""Paints classic boards in several skins.

In a board, q is a question mark, S the mark to start on, and X the fatal mine. A wrong flag is
crossed out as x (a mine under a red cross), f (a flag under a black one) or r (under a red one).
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONT = Path(__file__).parents[3] / "bot" / "practice" / "fonts" / "Roboto-Bold.ttf"
LIT = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"}
LIT |= {"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"}
# From where to where an open tile's face reaches, in sixteenths, for each kind of lines.
FACES = {"near": (1, 16), "far": (0, 15), "all": (0.5, 15.5), "sunken": (1, 15), "none": (0, 16)}
SEGMENTS = {
    "a": (3, 1, 9, 2),
    "b": (10, 3, 11, 10),
    "c": (10, 13, 11, 20),
    "d": (3, 21, 9, 22),
    "e": (1, 13, 2, 20),
    "f": (1, 3, 2, 10),
    "g": (3, 11, 9, 12),
}


@dataclass(frozen=True)
class Skin:
    pitch: int = 24
    face: str = "#c0c0c0"
    open_face: str = "#c0c0c0"
    light: str = "#ffffff"
    dark: str = "#808080"
    digits: tuple = ("blue", "green", "red", "navy", "maroon", "teal", "black", "#707070")
    pole: str = "black"
    lines: str = "near"
    panel: bool = True
    inner_line: str | None = None
    """Between a covered tile's highlight and its face."""
    gap: str | None = None
    """The colour of a line below and right of every tile."""

    @property
    def corner(self):
        return self.pitch, self.pitch * (4 if self.panel else 1)

    def face_centre(self, columns):
        return self.pitch + columns * self.pitch // 2, 2 * self.pitch


BRIGHT_DIGITS = ("#7cc7ff", "#66c266", "#ff7788", "#ee88ff", "#ddaa22", "#66cccc", "#999", "#ddd")
SKINS = {
    "small": Skin(16),
    "pale": Skin(20, "#e6e6e6", "#dadada", "#ffffff", "#999999", panel=False),
    "boxed": Skin(30, "#bdbdbd", "#d0d0d0", dark="#7b7b7b", lines="all"),
    "lined below": Skin(24, lines="far"),
    "near white": Skin(16, "#f0f0f0", "#f0f0f0", lines="sunken", inner_line="#e0e0e0"),
    "black gaps": Skin(21, "#b3b3b3", "#b3b3b3", lines="none", gap="black"),
    "dark": Skin(28, "#4c545c", "#384048", "#707880", "#222a32", BRIGHT_DIGITS, "#d8e0e8"),
}


def paint(lines, skin, counter=10):
    pitch, (left, top) = skin.pitch, skin.corner
    width, height = len(lines[0]) * pitch, len(lines) * pitch
    image = Image.new("RGB", (width + 2 * left, height + top + pitch), skin.face)
    draw = ImageDraw.Draw(image)
    draw.rectangle((left - 3, top - 3, left + width + 2, top + height + 2), skin.light)
    draw.rectangle((left - 3, top - 3, left + width - 1, top + height - 1), skin.dark)
    for row, line in enumerate(lines):
        for column, mark in enumerate(line):
            image.paste(tile(mark, skin), (left + column * pitch, top + row * pitch))
    if skin.panel:
        size = round(pitch * 39 / 16), round(pitch * 24 / 16)
        image.paste(display(counter).resize(size), (left + 4, round(1.25 * pitch)))
        image.paste(display(777).resize(size), (left + width - size[0] - 4, round(1.25 * pitch)))
        (x, y), radius = skin.face_centre(len(lines[0])), pitch // 2
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), "yellow", "black")
    return image


@cache
def display(number, digits=3):
    image = Image.new("RGB", (13 * digits, 24))
    draw = ImageDraw.Draw(image)
    for place, sign in enumerate(f"{number:0{digits}}"):
        for name, (left, top, right, bottom) in SEGMENTS.items():
            box = left + 13 * place, top, right + 13 * place, bottom
            draw.rectangle(box, "red" if name in LIT[sign] else "#500000")
    return image


@cache
def tile(mark, skin):
    unit, is_raised = 6, mark in "#FqSr"
    side = 16 * unit
    ground = skin.face if is_raised else "red" if mark == "X" else skin.open_face
    image = Image.new("RGB", (side, side), skin.light if is_raised else skin.dark)
    draw = ImageDraw.Draw(image)

    def at(*numbers):
        return [unit * number for number in numbers]

    if is_raised:
        draw.polygon(at(0, 16, 16, 0, 16, 16), skin.dark)
    elif skin.lines == "sunken":
        draw.polygon(at(0, 16, 16, 0, 16, 16), skin.light)
    near, far = (2, 14) if is_raised else FACES[skin.lines]
    if is_raised and skin.inner_line:
        image.paste(skin.inner_line, tuple(at(near, near, far, far)))
        near += 1
    image.paste(ground, tuple(map(round, at(near, near, far, far))))
    if skin.gap:
        draw.line(at(0, 16, 16, 16, 16, 0), skin.gap, round(1.6 * unit))
    font = ImageFont.truetype(FONT, 13 * unit)
    if mark in "Ffr":
        draw.polygon(at(9, 3, 9, 8, 4, 5.5), "red")
        draw.rectangle(at(8, 8, 9, 12), skin.pole)
        draw.rectangle(at(4, 11, 12, 13), skin.pole)
    elif mark in "*Xx":
        draw.ellipse(at(4, 4, 13, 13), "black")
        draw.ellipse(at(6, 6, 8, 8), "white")
    elif mark == "q":
        draw.line(at(5, 6, 6, 4, 10, 4, 11, 6, 8, 8, 8, 10), skin.pole, 2 * unit)
        draw.rectangle(at(7, 11, 9, 13), skin.pole)
    elif mark == "S":
        draw.line(at(5, 5, 11, 11), "green", 2 * unit)
        draw.line(at(5, 11, 11, 5), "green", 2 * unit)
    elif mark.isdigit():
        draw.text(at(8.3, 8.3), mark, skin.digits[int(mark) - 1], font, anchor="mm")
    if mark in "xfr":
        for stroke in (at(3, 3, 14, 14), at(3, 14, 14, 3)):
            draw.line(stroke, skin.pole if mark == "f" else "red", round(1.3 * unit))
    return image.resize((skin.pitch, skin.pitch), Image.Resampling.BOX)
