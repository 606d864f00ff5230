"""Standard output and standard error, when what they lead to is full or has gone away."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any


class OutputError(Exception):
    """Results cannot be written. It is no OSError, as Typer and Rich end those with status 1."""


class ClosedPipeError(OutputError):
    """The program that was reading our results has ended, as `head` does."""


def guard_streams() -> None:
    """Make a result that cannot be written an OutputError. A message that cannot is dropped."""
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # A file's name may hold what the console's code page does not.
            stream.reconfigure(errors="replace")
            setattr(sys, name, GuardedStream(stream, holds_results=name == "stdout"))


class GuardedStream:
    """Stands in for a stream, so that every library that prints fails in the same way."""

    def __init__(self, stream: IO[Any], *, holds_results: bool) -> None:
        self._stream = stream
        self._holds_results = holds_results

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        if name == "buffer":
            return GuardedStream(found, holds_results=self._holds_results)
        return found

    def write(self, content: str | bytes) -> int:
        if not content:
            # Typer probes a stream by writing nothing, and would hide the one error that we raise.
            return self._stream.write(content)
        with self._guarded():
            self._stream.write(content)
        return len(content)

    def flush(self) -> None:
        with self._guarded():
            self._stream.flush()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._discard_the_rest()
            if not self._holds_results:
                return
            # Windows reports a pipe with no reader as an invalid argument.
            if isinstance(error, ConnectionError) or error.errno == errno.EINVAL:
                raise ClosedPipeError from error
            raise OutputError(
                f"The output cannot be written ({error.strerror}). "
                "Free some space, or send it somewhere else."
            ) from error

    def _discard_the_rest(self) -> None:
        """Python flushes the stream again as it ends, and would report the failure itself."""
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
