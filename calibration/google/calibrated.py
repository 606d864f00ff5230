"""What calibration finds out about one of Google's boards."""

from dataclasses import asdict, dataclass, replace

import numpy as np
from msgspec import convert

from calibration.calibrated import Calibration, Stored
from calibration.geometry import Point, Region
from calibration.google.card import Card
from calibration.google.palette import Palette
from calibration.pixels import Mask


@dataclass(frozen=True, kw_only=True)
class GoogleCalibration(Calibration):
    """Also the board's colours in the picture, and the score card if that is over it."""

    look = "google"

    palette: Palette
    card: Card | None = None

    @property
    def harmless_point(self) -> Point | None:
        """Where a click only gives the game the focus: below the header's icons."""
        if header := self.header:
            return header.left + header.width // 2, header.bottom - max(2, header.height // 12)
        return None

    @property
    def has_margin(self) -> bool:
        """Whether a green margin parts the field from its header, as on a phone."""
        return self.header is not None and self.header.bottom < self.grid.field.top - 1

    @property
    def restart_button(self) -> Point | None:
        return self.card.button if self.card else None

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

    def remembering(self, earlier: Calibration | None) -> "GoogleCalibration":
        """Keep the colours learnt from an earlier game, where these are only a guess."""
        if not isinstance(earlier, GoogleCalibration) or earlier.palette.guessed:
            return self
        if self.palette.guessed and self.palette.grass == earlier.palette.grass:
            return replace(self, palette=earlier.palette)
        return self

    def within(self, region: Region) -> "GoogleCalibration":
        card = self.card and replace(self.card, region=self.card.region.within(region))
        return replace(super().within(region), card=card)

    def to_json(self) -> dict[str, object]:
        """The card is left out, as it soon goes. Stored files call `noiseless` "exact"."""
        palette = asdict(self.palette)
        palette["exact"] = palette.pop("noiseless")
        return super().to_json() | {"palette": palette}

    @classmethod
    def from_json(cls, stored: Stored) -> Calibration:
        palette = convert(stored.get("palette"), Stored)
        palette["noiseless"] = palette.get("exact")
        return super().from_json(stored | {"palette": palette, "card": None})
