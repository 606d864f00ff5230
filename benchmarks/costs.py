"""Makes this machine's captures and clicks as slow as those of other systems."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Any
from unittest.mock import patch

from bot.desktop import RealMonitor
from calibration.geometry import Region


class Like(str, Enum):
    """Whose costs to pay."""

    LINUX = "linux"
    WINDOWS = "windows"
    MACOS = "macos"


@dataclass(frozen=True)
class _Costs:
    """In seconds. As others report them, but for a click on Windows, which is assumed."""

    capture: tuple[float, float]
    oldest_picture: float
    click: float


_COSTS = {
    Like.WINDOWS: _Costs(capture=(0.016, 0.035), oldest_picture=0.05, click=0.001),
    Like.MACOS: _Costs(capture=(0.019, 0.022), oldest_picture=0.05, click=0.001),
}


@contextmanager
def paying(system: Like) -> Iterator[None]:
    if system not in _COSTS:
        yield
        return
    costs, dice = _COSTS[system], random.Random(0)
    capture, click = RealMonitor.capture, RealMonitor.click
    last: dict[Region, tuple[float, Any]] = {}

    def slow_capture(monitor: RealMonitor, region: Region) -> Any:
        """A picture is from the start of its call, or of the last one if that is young enough."""
        start = time.monotonic()
        end = start + dice.uniform(*costs.capture)
        new = start, capture(monitor, region)
        taken, picture = last.get(region, new)
        last.clear()
        last[region] = new
        time.sleep(max(0, end - time.monotonic()))
        return picture if end - taken <= costs.oldest_picture else new[1]

    def slow_click(*arguments: Any) -> None:
        click(*arguments)
        time.sleep(costs.click)

    with patch.multiple(RealMonitor, capture=slow_capture, click=slow_click):
        yield
