"""A calibration saved to a file, with the size of the screen that it was made on."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, convert
from platformdirs import user_config_path

from calibration.calibrated import (
    Calibration,
    Stored,
    from_version_1,
    stored_calibration,
    version_of,
)
from calibration.errors import BadFileError
from calibration.files import FileKind
from calibration.geometry import LARGEST_PICTURE
from calibration.program import PROGRAM

VERSION = 3
_FORMAT = "minesweeper-bot profile"
_LARGEST_FILE = 100_000

_Side = Annotated[int, Meta(ge=1, le=LARGEST_PICTURE)]


class _Screen(Struct):
    screen: tuple[_Side, _Side]


def default_path() -> Path:
    return user_config_path("minesweeper-bot", appauthor=False) / "profile.json"


@dataclass(frozen=True)
class Profile:
    screen: tuple[int, int]
    """Width and height, in capture pixels."""
    calibration: Calibration

    @classmethod
    def load(cls, path: Path, kinds: Iterable[type[Calibration]]) -> "Profile":
        """Read a profile that holds one of these kinds of calibration. Raises BadFileError."""
        try:
            with path.open("rb") as file:
                stored = convert(json.loads(file.read(_LARGEST_FILE)), Stored)
            if (version := version_of(stored, _FORMAT)) <= VERSION:
                screen = convert(stored, _Screen).screen
                stored = from_version_1(stored) if version == 1 else stored
                return cls(screen, stored_calibration(stored, screen, kinds))
            cause = f"is of version {version}, from a newer minesweeper-bot. Upgrade, or"
        except OSError as error:
            cause = f"cannot be read ({error.strerror}). Check the path, or"
        except (ValueError, RecursionError) as error:
            cause = f"is damaged ({error}). Delete it, and then"
        raise BadFileError(f"The profile {path} {cause} run `{PROGRAM} calibrate` again.")

    def encoded(self) -> bytes:
        version = self.calibration.profile_version
        stored = {"format": _FORMAT, "version": version, "screen": self.screen}
        return f"{json.dumps(stored | self.calibration.to_json(), indent=2)}\n".encode()


def _is_start_of_a_profile(start: bytes) -> bool:
    """Also of a damaged one, if it still begins as every release writes them."""
    with suppress(ValueError, KeyError, RecursionError):
        return bool(convert(json.loads(start), Stored)["format"] == _FORMAT)
    return bool(re.match(rf'\s*{{\s*"format"\s*:\s*"{_FORMAT}"'.encode(), start))


PROFILE = FileKind("profile", _is_start_of_a_profile)
