"""The lines in which `read` tells what a picture shows besides its tiles, such as `Game: lost`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

STATES = ("fresh", "playing", "won", "lost")

_EDGE = r"(?:left|top|right|bottom)"
_TILE = r"\[[0-9]{1,3}, ?[0-9]{1,3}\]"
_VALUES = {
    "Mines": r"unknown|probably [0-9]{1,5}",  # A total that is certain is a caption like any other.
    "Cut edges": rf"{_EDGE}(?:, {_EDGE})*",
    "Game": "|".join(STATES),
    "Start": _TILE,
    "Fatal": _TILE,
}


class Facts(NamedTuple):
    assumed_mines: int | None = None
    mines_are_unknown: bool = False
    """The total is not even that of the level of this size."""
    cut_edges: tuple[str, ...] = ()
    state: str | None = None
    """Where it is given, the tiles are in our own marks."""
    start: tuple[int, int] | None = None
    fatal: tuple[int, int] | None = None


def take_facts(text: str) -> tuple[str, Facts]:
    """The text with those lines left empty, so that the others keep their numbers."""
    said = {}
    for name, value in _VALUES.items():
        line = re.compile(rf"(?<![^\r\n])[ \t]*{name}: ({value})[ \t]*(?![^\r\n])")
        said[name] = next(iter(line.findall(text)), "")
        text = line.sub("", text)
    return text, Facts(
        assumed_mines=next(iter(_numbers(said["Mines"])), None),
        mines_are_unknown=said["Mines"] == "unknown",
        cut_edges=tuple(re.findall(_EDGE, said["Cut edges"])),
        state=said["Game"] or None,
        start=_tile(said["Start"]),
        fatal=_tile(said["Fatal"]),
    )


def fact_lines(reading: Mapping[str, object]) -> list[str]:
    """The lines that say what the keys of our own JSON do."""
    # In a hint's JSON, `mines` are tiles.
    total, cut = reading.get("total", reading.get("mines")), reading.get("cut_edges")
    values = {
        "Mines": f"probably {total}" if reading.get("total_assumed") else total or "unknown",
        "Cut edges": isinstance(cut, list) and ", ".join(map(str, cut)),
        "Game": reading.get("state"),
        "Start": reading.get("start"),
        "Fatal": reading.get("fatal"),
    }
    return [f"{name}: {value}" for name, value in values.items() if value]


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", text)]


def _tile(text: str) -> tuple[int, int] | None:
    numbers = _numbers(text)
    return (numbers[0], numbers[1]) if numbers else None
