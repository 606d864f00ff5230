"""The last picture of a clip: the level, the time, and that a bot played."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ImageDraw, ImageFont

from bot.board import NAME_OF_LEVEL, MineTotal
from bot.player.events import Finished, Result
from calibration.pixels import Pixels, from_image, to_image
from calibration.program import NAME

_GROUND, _INK = "#1B2A12", "white"
_TEXT_SIZES = (0.055, 0.15, 0.042)  # Of each line, as shares of the picture's shorter side.
_LINE_HEIGHT, _MARGIN = 1.3, 0.04


@dataclass(frozen=True)
class FilmedGame:
    finished: Finished
    total: MineTotal | None
    is_taken_over: bool
    """The user had begun it, so its time is not that of a whole board."""

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """The best is the least."""
        return self.finished.result is not Result.WON, self.is_taken_over, self.finished.seconds

    @property
    def level(self) -> str:
        columns, rows = self.finished.columns, self.finished.rows
        name = self.total and NAME_OF_LEVEL.get((columns, rows, self.total.count))
        return "Part of " * self.is_taken_over + (name.title() if name else f"{columns} x {rows}")


def card_lines(games: Sequence[FilmedGame]) -> tuple[str, str, str]:
    best, player = min(games, key=lambda game: game.rank), f"played by a bot: {NAME}"
    if best.finished.result is not Result.WON:
        return games[-1].level, games[-1].finished.result.value.title(), player
    what = f"best of {len(games)}" if len(games) > 1 else "cleared in"
    return f"{best.level}, {what}", f"{best.finished.seconds:.2f} s", player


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
