"""Fits a palette to the colours that a field shows."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.geometry import Grid
from calibration.google.exposure import fit_overexposed
from calibration.google.grounds import Ground, classify, ground_colours, odd_tiles, rim_samples
from calibration.google.palette import DARK, DIMMED, STANDARD, WIDE_GAMUT, Palette, mean_shade, pack
from calibration.google.tint import Tint
from calibration.pixels import Floats, Pixels, length, middle, off_blend, to_rgb

# In the units of `Tint.oddness`.
_MOST_ODDNESS, _MOST_HEADER_ODDNESS = 22.0, 66.0
_MOST_BEHIND_BEST = 13.2  # A first guess that is this much odder than the best is dropped.
_FLASH_MARGIN = 8  # Grass is taken to be flashing only if that is this much less odd.

# Levels.
_DARKEST_LIGHT_THEME, _BRIGHTEST_DARK_THEME = 110, 145  # Of a ground's brightest channel.
_SAME_MEAN, _SAME_SHADE = 2, 2.5  # By which a noiseless capture may miss a known palette.
_LEAST_RISEN, _WATER_SLACK = 10, 8  # From dry dirt, and from its blends with water.

# Shares of the tiles.
_LEAST_NOISELESS = 0.8  # Those whose samples agree exactly.
_MOST_GRASS_IF_WON = 0.4

_FEWEST_FOR_SHADES = 4  # Tiles of a ground that give its two shades.
_FLASHES = (0.25, 0.45)  # Shares of white in the grass, just after a win.


@dataclass(frozen=True)
class FirstGuess:
    """The theme and the palette that one ground colour suggests."""

    theme: Palette
    palette: Palette
    flooded: bool


def guess_palettes(colour: Floats) -> list[FirstGuess]:
    """Which grounds of which themes this colour may be, the likeliest first."""
    for known in (STANDARD, DARK):
        if (
            min(length(colour - mean_shade(shades)) for shades in (known.grass, known.dirt))
            < _SAME_MEAN
        ):
            return [FirstGuess(known, known, flooded=False)]
    may_be_light = colour.max() > _DARKEST_LIGHT_THEME
    may_be_dark = colour.max() < _BRIGHTEST_DARK_THEME
    options = [
        (Tint.fit(theme, mean_shade(shades)[None], colour[None]), shades == theme.water)
        for theme in (STANDARD, DARK, DIMMED)
        if (may_be_light if theme is STANDARD else may_be_dark)
        for shades in (theme.grass, theme.dirt, theme.water)
    ]
    options.sort(key=lambda option: option[0].oddness)
    limit = min(_MOST_ODDNESS, options[0][0].oddness + _MOST_BEHIND_BEST)
    return [FirstGuess(t.theme, t.palette(), water) for t, water in options if t.oddness <= limit]


def oddness_of(palette: Palette, theme: Palette) -> float:
    """How odd a screen it would take to show the theme in these colours."""
    drawn, seen = (
        np.array([mean_shade(each.grass), mean_shade(each.dirt), to_rgb(each.header)])
        for each in (theme, palette)
    )
    return Tint.fit(theme, drawn, seen).oddness


def could_be_header(colour: Floats, guess: FirstGuess) -> bool:
    drawn = np.array([mean_shade(guess.theme.grass), to_rgb(guess.theme.header)])
    seen = np.array([mean_shade(guess.palette.grass), colour])
    return Tint.fit(guess.theme, drawn, seen).oddness < _MOST_HEADER_ODDNESS


def fit_palette(pixels: Pixels, grid: Grid, guess: FirstGuess, header: Floats | None) -> Palette:
    """Take what the field and its header show as it is, and predict the other colours."""
    samples = rim_samples(pixels, grid)
    colours = ground_colours(samples)
    kinds = classify(colours, guess.palette)
    grass, dirt = (_shades(colours, kinds == kind) for kind in (Ground.GRASS, Ground.DIRT))
    theme = guess.theme
    if (to_rgb(samples[..., 0]) == colours).all(axis=-1).mean() > _LEAST_NOISELESS:
        for known in (STANDARD, WIDE_GAMUT, DARK):
            if _matches(known, grass, dirt):
                return known
            # A crop may begin on a tile of the darker shade.
            if _matches(swapped := known.swapped(), grass, dirt):
                return swapped

    if grass is not None and (clipped := fit_overexposed(grass, dirt)):
        clipped = replace(clipped, grass=_pair(grass))
        return clipped if dirt is None else replace(clipped, dirt=_pair(dirt))

    drawn, seen = [], []
    for own, shown in ((theme.dirt, dirt), ((theme.header,), header)):
        if shown is not None:
            drawn.append(mean_shade(own))
            seen.append(shown.reshape(-1, 3).mean(axis=0))
    if grass is None:
        tint = Tint.fit(theme, np.array(drawn), np.array(seen)) if drawn else None
        palette = tint.palette() if tint else replace(guess.palette, noiseless=False)
    else:
        could_be_won = dirt is not None and (kinds == Ground.GRASS).mean() < _MOST_GRASS_IF_WON
        palette = _with_grass(theme, drawn, seen, grass, could_be_won)
    if dirt is not None:
        palette = replace(palette, dirt=_pair(dirt))
    if header is not None:
        palette = replace(palette, header=pack(header[None])[0])
    return replace(palette, guessed=dirt is None)


def _with_grass(
    theme: Palette, drawn: list[Floats], seen: list[Floats], grass: Floats, could_be_won: bool
) -> Palette:
    """Fit to the grass too, unless it is better explained as flashing white."""
    tint, *flashing = (
        Tint.fit(
            theme,
            np.array([*drawn, theme.lit(mean_shade(theme.grass), flash)]),
            np.array([*seen, grass.mean(axis=0)]),
        )
        for flash in (0, *(_FLASHES if could_be_won else ()))
    )
    best = min(flashing, key=lambda fit: fit.oddness, default=tint)
    if best.oddness + _FLASH_MARGIN < tint.oddness:
        return best.palette()
    return replace(tint.palette(), grass=_pair(grass))


def _shades(colours: Floats, chosen: np.ndarray) -> Floats | None:
    """The usual colour of the chosen even tiles, and of the odd ones."""
    odd = odd_tiles(chosen.shape)
    groups = colours[chosen & ~odd], colours[chosen & odd]
    if min(map(len, groups)) < 1 or chosen.sum() < _FEWEST_FOR_SHADES:
        return None
    return np.array([middle(group) for group in groups])


def _pair(shades: Floats) -> tuple[int, int]:
    even, odd = pack(shades)
    return even, odd


def _matches(known: Palette, grass: Floats | None, dirt: Floats | None) -> bool:
    if grass is not None and length(to_rgb(known.grass) - grass).max() > _SAME_SHADE:
        return False
    if dirt is None:
        return grass is not None
    # After a win, dirt passes through every blend with water.
    dry, wet = to_rgb([known.dirt[0], known.water[0]])
    is_wet = length(dirt[0] - dry) > _LEAST_RISEN and off_blend(dirt[0], dry, wet) < _WATER_SLACK
    is_rising = grass is not None and is_wet
    return bool(is_rising or length(to_rgb(known.dirt) - dirt).max() <= _SAME_SHADE)
