"""What calibration finds out about one board."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.card import Card
from calibration.geometry import Grid, Point, Region
from calibration.palette import Palette
from calibration.pixels import Mask


@dataclass(frozen=True)
class Calibration:
    """Where a board is in a picture, and its colours there."""

    grid: Grid
    palette: Palette
    header: Region | None = None
    card: Card | None = None

    @property
    def harmless_point(self) -> Point | None:
        """Where a click only gives the game the focus: below the header's icons."""
        if header := self.header:
            return header.left + header.width // 2, header.bottom - max(2, header.height // 12)
        return None

    @property
    def restart_button(self) -> Point | None:
        return self.card.button if self.card else None

    def game_region(self, bounds: Region) -> Region:
        """The field and its header, as far as they are within bounds."""
        field = self.grid.field
        above = self.header.height if self.header else 0
        return field._replace(top=field.top - above, height=field.height + above).clipped(bounds)

    def behind_card(self) -> Mask:
        """The tiles that the score card overlaps: [row, column]."""
        grid = self.grid
        if self.card is None:
            return np.zeros((grid.rows, grid.columns), dtype=bool)
        card = self.card.region
        x = grid.left + np.arange(grid.columns) * grid.pitch
        y = grid.top + np.arange(grid.rows)[:, None] * grid.pitch
        across = (x + grid.pitch > card.left + 1) & (x < card.right - 1)
        return np.asarray(across & (y + grid.pitch > card.top + 1) & (y < card.bottom - 1))

    def remembering(self, earlier: "Calibration | None") -> "Calibration":
        """Keep the colours learnt from an earlier game, where these are only a guess."""
        if earlier is None or earlier.palette.guessed:
            return self
        if self.palette.guessed and self.palette.grass == earlier.palette.grass:
            return replace(self, palette=earlier.palette)
        return self

    def within(self, region: Region) -> "Calibration":
        """The same board, as a picture of only that region shows it."""
        header = self.header and self.header.within(region)
        card = self.card and replace(self.card, region=self.card.region.within(region))
        return Calibration(self.grid.within(region), self.palette, header, card)
