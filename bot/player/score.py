"""The running totals of one game, across its stints."""

from dataclasses import dataclass, field

from bot.board import Position
from bot.player.events import Finished, Result
from calibration.geometry import Grid


@dataclass
class Score:
    grid: Grid | None = None
    clicks: int = 0
    guesses: list[Position] = field(default_factory=list)
    first_click: float = 0.0
    last_click: float = 0.0

    def clicked(self, time: float) -> None:
        if not self.clicks:
            self.first_click = time
        self.clicks += 1
        self.last_click = time

    def finished(self, result: Result, *, misjudged: bool = False) -> Finished:
        columns, rows = (self.grid.columns, self.grid.rows) if self.grid else (0, 0)
        seconds = self.last_click - self.first_click
        return Finished(result, columns, rows, seconds, self.clicks, len(self.guesses), misjudged)
