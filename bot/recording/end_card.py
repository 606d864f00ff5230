"""The last picture of a clip: the level, the time, and that a bot played."""

from collections.abc import Sequence
from dataclasses import astuple

from PIL import ImageDraw, ImageFont

from bot.board import LEVELS, MineTotal
from bot.player.events import Finished, Result
from calibration.pixels import Pixels, from_image, to_image
from calibration.program import NAME

_GROUND, _INK = "#1B2A12", "white"
_TEXT_SIZES = (0.065, 0.15, 0.042)  # Of each line, as shares of the picture's shorter side.
_LINE_HEIGHT, _MARGIN = 1.3, 0.04


def level_name(game: Finished, total: MineTotal | None) -> str:
    played = game.columns, game.rows, total and total.count
    names = (name.title() for name, level in LEVELS.items() if astuple(level) == played)
    return next(names, f"{game.columns} x {game.rows}")


def card_lines(games: Sequence[tuple[str, Finished]]) -> tuple[str, str, str]:
    """For the games that a clip shows, each with its level's name."""
    wins = [(game.seconds, level) for level, game in games if game.result is Result.WON]
    if not wins:
        level, last = games[-1]
        return level, last.result.value.title(), f"played by a bot: {NAME}"
    seconds, level = min(wins)
    title = f"{level}, best of {len(games)}" if len(games) > 1 else f"{level}, cleared in"
    return title, f"{seconds:.2f} s", f"played by a bot: {NAME}"


def with_card(pixels: Pixels, lines: Sequence[str]) -> Pixels:
    image = to_image(pixels)
    pen, (width, height), side = ImageDraw.Draw(image), image.size, min(image.size)
    sizes, margin = [side * share for share in _TEXT_SIZES], side * _MARGIN
    y = (height - _LINE_HEIGHT * sum(sizes)) / 2
    box = (width - side) / 2 + 2 * margin, y - margin, (width + side) / 2 - 2 * margin
    pen.rounded_rectangle((*box, height - y + margin), margin, fill=_GROUND)
    for line, size in zip(lines, sizes, strict=True):
        middle = width / 2, y + _LINE_HEIGHT * size / 2
        pen.text(middle, line, _INK, ImageFont.load_default(max(1, size)), anchor="mm")
        y += _LINE_HEIGHT * size
    return from_image(image)
