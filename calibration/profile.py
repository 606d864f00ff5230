"""A calibration saved to a file, with the size of the screen that it was made on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from calibration.calibrated import LARGEST_PICTURE, Calibration, stored_calibration
from calibration.errors import BadFileError
from calibration.fields import FieldError, Fields
from calibration.files import write_whole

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
            cause = f"is damaged ({error}). Delete it, or"
        raise BadFileError(f"The profile {path} {cause} run `minesweeper-bot calibrate` again.")

    def save(self, path: Path) -> None:
        """Write all of it or nothing, and never over a file that is no profile."""
        stored = {"format": _FORMAT, "version": VERSION, "screen": self.screen}
        text = json.dumps(stored | self.calibration.to_json(), indent=2)
        try:
            if path != default_path() and _holds_something_else(path):
                raise BadFileError(f"{path} exists and is no profile. Give another --profile.")
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, f"{text}\n".encode())
        except OSError as error:
            raise BadFileError(
                f"The profile {path} cannot be written ({error.strerror}). Give another --profile."
            ) from error


def _holds_something_else(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        start = file.read(_LARGEST_FILE)
    if not start.strip() or _FORMAT.encode() in start:
        return False
    try:
        json.loads(start)
    except (ValueError, RecursionError):
        return path.suffix != ".json"  # A damaged profile may be replaced.
    return True
