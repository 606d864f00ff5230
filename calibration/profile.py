"""A calibration saved to a file, with the size of the screen that it was made on."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from calibration.calibrated import LARGEST_PICTURE, Calibration, stored_calibration
from calibration.errors import BadFileError
from calibration.fields import FieldError, Fields
from calibration.files import FileKind

VERSION = 2
_FORMAT = "minesweeper-bot profile"
_LARGEST_FILE = 100_000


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
                fields = Fields(json.loads(file.read(_LARGEST_FILE)))
            if fields.text("format") != _FORMAT:
                raise FieldError("it is some other kind of file")
            if (version := fields.whole("version", 1, 10**9)) <= VERSION:
                screen = fields.pair("screen", 1, LARGEST_PICTURE)
                return cls(screen, stored_calibration(fields, screen, kinds))
            cause = f"is of version {version}, from a newer minesweeper-bot. Upgrade, or"
        except OSError as error:
            cause = f"cannot be read ({error.strerror}). Check the path, or"
        except (ValueError, RecursionError) as error:
            cause = f"is damaged ({error}). Delete it, and then"
        raise BadFileError(f"The profile {path} {cause} run `minesweeper-bot calibrate` again.")

    def encoded(self) -> bytes:
        stored = {"format": _FORMAT, "version": VERSION, "screen": self.screen}
        return f"{json.dumps(stored | self.calibration.to_json(), indent=2)}\n".encode()


def _is_start_of_a_profile(start: bytes) -> bool:
    """Also of a damaged one, if it still begins as every release writes them."""
    with suppress(ValueError, RecursionError):
        return Fields(json.loads(start)).text("format") == _FORMAT
    return bool(re.match(rf'\s*{{\s*"format"\s*:\s*"{_FORMAT}"'.encode(), start))


PROFILE = FileKind("profile", _is_start_of_a_profile)
