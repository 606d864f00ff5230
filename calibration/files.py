"""The one rule for what may be written over, and writing whole or not at all."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from calibration.errors import BadFileError

STANDARD_INPUT = Path("-")
_START_BYTES = 100_000  # Enough to tell a file's kind.


class FileKind(NamedTuple):
    name: str
    is_start_of_one: Callable[[bytes], object]


PNG = FileKind("PNG picture", re.compile(rb"\x89PNG\r\n\x1a\n").match)
GIF = FileKind("GIF", re.compile(rb"GIF8[79]a").match)
MP4 = FileKind("MP4", re.compile(rb"....ftyp(iso|mp4)", re.DOTALL).match)


class OutputFile:
    """A file that a command will write. Make it before the work begins, as it may be refused.

    It replaces only a file that is plainly of its own kind, and that is none of the `inputs` nor
    lies in one of them. Raises BadFileError, which sends the user to `option`.
    """

    def __init__(
        self, path: Path, kind: FileKind, option: str, inputs: Iterable[Path | None] = ()
    ) -> None:
        self.path, self._kind, self._option = path, kind, option
        with self._explained():
            if path.is_file() and any(_is_read_from(path, it) for it in inputs if it):
                raise self._error("is an input of this command")
            self._check()

    def write(self, content: bytes) -> None:
        with self._explained():
            self._check()  # Something else may have taken the name meanwhile.
            write_whole(self.path, content)

    def _check(self) -> None:
        path = self.path
        if path.is_dir():
            raise self._error("is a folder")
        if path.is_file():
            with path.open("r+b") as file:
                start = file.read(_START_BYTES)
            if start and not self._kind.is_start_of_one(start):
                raise self._error(f"exists and is no {self._kind.name}, so it is left as it is")
        elif not path.parent.is_dir():
            raise self._error(f"cannot be written, as there is no folder {path.parent}")
        elif not path.exists():
            _try_to_create(Path(os.path.realpath(path)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._error(f"cannot be written ({error.strerror})") from error

    def _error(self, cause: str) -> BadFileError:
        return BadFileError(f"{self.path} {cause}. Give {self._option} another name.")


def create_recording_folder(folder: Path) -> None:
    """It must be new or empty. Raises BadFileError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFileError(f"{folder} is not empty. Give --record a new folder.")
        _try_to_create(folder / "trial")
    except OSError as error:
        raise BadFileError(
            f"Cannot record in {folder} ({error.strerror}). Give --record another folder."
        ) from error


def write_whole(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    """A full disk or a kill leaves whatever was at the path as it was. Raises OSError.

    A new file gets the permissions of `mode`, less the user's umask.
    """
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, has nothing to lose and must stay what it is.
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))  # A link stays a link.
    with _file_beside(target, mode) as partial:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)


def _try_to_create(file: Path) -> None:
    file.touch(exist_ok=False)
    file.unlink()


def _is_read_from(file: Path, source: Path) -> bool:
    """Under any of its names. Of a folder, all that lies in it is read."""
    with suppress(OSError):  # Reading the source will give the reason.
        if source == STANDARD_INPUT:
            return os.path.samestat(os.fstat(0), file.stat())
        read = source.iterdir() if source.is_dir() else [source]
        return any(it.exists() and it.samefile(file) for it in read)
    return False


@contextmanager
def _file_beside(path: Path, mode: int) -> Iterator[Path]:
    """A new file in the same folder, since only a rename within one disk is a single step."""
    partial = path.parent / f".{os.urandom(8).hex()}.partial"
    partial.touch(mode, exist_ok=False)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)
