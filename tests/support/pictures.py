"""Makes screenshots of known boards, as all sorts of screens and files would show them."""

import io
import random
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.stills import screenshot
from bot.board import Board, Level, Tile
from bot.practice.paint.looks import Style
from bot.practice.rules.game import Dealer, Minefield
from calibration.google.palette import as_wide_gamut
from calibration.pixels import to_image

OTHER_FONTS = sorted(
    path
    for name in ("LiberationSerif-Bold", "LiberationSans-Bold", "DejaVuSans-Bold")
    for path in Path("/usr/share/fonts").rglob(f"{name}.ttf")
)

TINTS = {
    "none": lambda rgb: rgb,
    "wide gamut": lambda rgb: as_wide_gamut(rgb.reshape(-1, 3)).reshape(rgb.shape),
    "night light": lambda rgb: rgb * (1, 0.85, 0.68),
    "strong night light": lambda rgb: rgb * (1, 0.72, 0.45),
    "washed out": lambda rgb: 50 + 205 * (rgb / 255) ** 0.85,
    "dim": lambda rgb: rgb * 0.75,
    "video range": lambda rgb: 16 + rgb * 219 / 255,
    "cool": lambda rgb: rgb * (0.9, 0.97, 1),
}


def half_played(level: Level, seed: int, share: float = 0.5, flags: float = 0.5) -> Board:
    """A true position, with about that share of the safe tiles dug and of the mines flagged."""
    rng = random.Random(seed)
    game = Minefield(level, lambda first: Dealer(seed).deal(level, 0, first))
    game.dig((level.columns // 2, level.rows // 2))
    while True:
        covered = [at for at in game.neighbours if game[at] is Tile.COVERED]
        edge = [at for at in covered if any(game[n].number for n in game.neighbours[at])]
        safe = [at for at in edge if at not in game.mines]
        if not safe or len(covered) - level.mines <= (1 - share) * len(game.neighbours):
            break
        for tile in rng.sample(safe, min(len(safe), 1 + len(game.neighbours) // 100)):
            game.dig(tile)
    for mine in sorted(game.mines.intersection(edge)):
        if rng.random() < flags:
            game.flag(mine)
    return game.board()


def fresh(level: Level) -> Board:
    return Board(("#" * level.columns,) * level.rows)


def picture(board, level, style=None, *, at=(30, 20), behind=None):
    """The game on a background, and its true field."""
    pixels, grid = screenshot(board, level, style or Style())
    game = to_image(pixels)
    image = (
        behind.copy()
        if behind
        else Image.new("RGB", (game.width + at[0] + 30, game.height + at[1] + 30), "white")
    )
    image.paste(game, at)
    return image, grid.field._replace(left=grid.field.left + at[0], top=grid.field.top + at[1])


def on_a_phone(board, level, style=None, margins=(20, 20)):
    """The field in a green margin, so many CSS pixels wide and high, and its true place."""
    style = style or Style()
    pixels, grid = screenshot(board, level, style)
    game, field = to_image(pixels), grid.field
    across, down = (round(style.scale * margin) for margin in margins)
    image = Image.new("RGB", (game.width + 2 * across, game.height + 2 * down), "#578a34")
    image.paste(game.getpixel((0, 0)), (0, 0, image.width, field.top))
    image.paste(game.crop((0, 0, game.width, field.top)), (across, 0))
    image.paste(game.crop((0, field.top, *game.size)), (across, field.top + down))
    return image, field._replace(left=across, top=field.top + down)


def tinted(image, tint):
    rgb = TINTS[tint](np.asarray(image, dtype=np.float32))
    return Image.fromarray(np.clip(np.rint(rgb), 0, 255).astype(np.uint8))


def compressed(image, quality):
    if quality is None:
        return image
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


def compare(read: Board, truth: Board):
    """The tiles that were read wrongly, and how many were left unknown."""
    assert (read.columns, read.rows) == (truth.columns, truth.rows)
    pairs = [(at, tile, truth[at]) for at, tile in read.tiles() if truth[at] is not Tile.UNKNOWN]
    wrong = [(at, a.value, b.value) for at, a, b in pairs if a not in (b, Tile.UNKNOWN)]
    return wrong, sum(tile is Tile.UNKNOWN for _, tile, _ in pairs)


def blank_screen():
    return Image.new("RGB", (900, 720), "white")


def overexposed(pixels, gain, *, in_light=False):
    """As Windows captures an HDR screen: the numbers, or the light they stand for, times a gain."""
    unit = np.arange(256) / 255
    if in_light:
        light = gain * np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
        unit = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    else:
        unit = gain * unit
    table = np.clip(np.rint(255 * unit), 0, 255).astype(np.uint8)
    return table[np.ascontiguousarray(pixels).view(np.uint8)].view(np.uint32)
