"""What the web page needs to look like the game in memory, as JSON."""

import json
from dataclasses import asdict
from types import ModuleType

from bot.board import GOOGLE_LEVELS, Level
from bot.practice.paint import art, looks, motion
from bot.practice.paint.looks import Theme


def settings_json(first_level: Level, theme: Theme) -> str:
    settings = {
        "looks": _constants(looks),
        "motion": _constants(motion),
        "art": _constants(art),
        "theme": theme,
        "levels": {name: _describe(level, theme) for name, level in GOOGLE_LEVELS.items()},
        "firstLevel": _describe(first_level, theme),
    }
    return json.dumps(settings, default=asdict)


def _constants(module: ModuleType) -> dict[str, object]:
    return {name: value for name, value in vars(module).items() if name.isupper()}


def _describe(level: Level, theme: Theme) -> dict[str, object]:
    tile, layout = looks.tile_size(level), art.layout(level, theme)
    return {**asdict(level), "name": str(level), "tile": tile, "layout": layout}
