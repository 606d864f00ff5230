"""Writes a file whole or not at all, so that a full disk or a kill never leaves half of one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_whole(path: Path, content: bytes, *, replace: bool = True) -> None:
    """Raises OSError, and leaves whatever was at the path as it was."""
    if replace and path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, has nothing to lose and must stay what it is.
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))  # A link stays a link.
    with _file_beside(target) as partial:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not replace and os.path.lexists(path):
            raise _error(errno.EEXIST)
        if target.exists():
            if not os.access(target, os.W_OK):
                raise _error(errno.EACCES)
            shutil.copymode(target, partial)
        partial.replace(target)


def check_can_create(path: Path) -> None:
    """Raise now the OSError that making this new file would meet later."""
    path.touch(exist_ok=False)
    path.unlink()


@contextmanager
def _file_beside(path: Path) -> Iterator[Path]:
    """A new file in the same folder, since only a rename within one disk is a single step."""
    partial = path.parent / f".{secrets.token_hex(8)}.partial"
    partial.touch(exist_ok=False)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
