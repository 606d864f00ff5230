"""A calibration as JSON, the same in profiles and in recordings."""

from dataclasses import asdict

from calibration.calibrated import Calibration
from calibration.fields import FieldError, Fields
from calibration.geometry import Grid, Region
from calibration.palette import Palette

LARGEST_PICTURE = 40_000  # Pixels along a side.
_WHITE = 0xFFFFFF


def calibration_to_json(calibration: Calibration) -> dict[str, object]:
    return {
        "grid": asdict(calibration.grid),
        "header": calibration.header,
        "palette": asdict(calibration.palette),
    }


def calibration_from_json(fields: Fields, size: tuple[int, int]) -> Calibration:
    """Raises FieldError, also if the board would not lie in a picture of that size."""
    grid, header = _grid(fields.part("grid")), None
    if fields.has("header"):
        header = Region(*fields.wholes("header", 4, 0, LARGEST_PICTURE))
    bounds = Region(0, 0, *size)
    shown = grid.field.clipped(bounds)
    overhang = max(grid.field.width - shown.width, grid.field.height - shown.height)
    if overhang > 0.8 * grid.pitch or (header and not (min(header[2:]) and _lies_in(header, size))):
        raise FieldError("the board lies outside its picture")
    return Calibration(grid, _palette(fields.part("palette")), header)


def _lies_in(region: Region, size: tuple[int, int]) -> bool:
    return region.right <= size[0] and region.bottom <= size[1]


def _grid(fields: Fields) -> Grid:
    return Grid(
        left=fields.number("left", -LARGEST_PICTURE, LARGEST_PICTURE),
        top=fields.number("top", -LARGEST_PICTURE, LARGEST_PICTURE),
        pitch=fields.number("pitch", 10, 2000),
        columns=fields.whole("columns", 2, 100),
        rows=fields.whole("rows", 2, 100),
    )


def _palette(fields: Fields) -> Palette:
    return Palette(
        grass=fields.pair("grass", 0, _WHITE),
        dirt=fields.pair("dirt", 0, _WHITE),
        water=fields.pair("water", 0, _WHITE),
        edge=fields.whole("edge", 0, _WHITE),
        header=fields.whole("header", 0, _WHITE),
        white=fields.whole("white", 0, _WHITE),
        flag=fields.wholes("flag", 2, 0, _WHITE),
        digits=fields.wholes("digits", 8, 0, _WHITE),
        mines=fields.wholes("mines", 8, 0, _WHITE),
        exact=fields.flag("exact"),
        guessed=fields.flag("guessed"),
        gain=fields.number("gain", 1, 4) if fields.has("gain") else 1.0,
    )
