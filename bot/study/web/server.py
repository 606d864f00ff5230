"""Serves the page of `practice`. Each of its requests is answered with the whole view."""

import threading
from contextlib import AbstractContextManager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec

from bot.errors import InputError
from bot.practice.web.loopback import JSON, OwnPageHandler, files_in, serving
from bot.study.web.requests import Request
from bot.study.web.session import PracticeSession
from bot.study.web.view import view_of

_LONGEST_REQUEST = 1000  # Bytes.
_FILES = files_in(Path(__file__).with_name("static"))
_DECODER = msgspec.json.Decoder(Request)


def serve(session: PracticeSession) -> AbstractContextManager[str]:
    """Gives the origin."""
    return serving(partial(_Handler, session, threading.Lock()))


class _Handler(OwnPageHandler):
    def __init__(self, session: PracticeSession, turn: threading.Lock, *arguments: Any) -> None:
        self._session, self._turn = session, turn
        super().__init__(*arguments)

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
        super().end_headers()

    def do_GET(self) -> None:  # noqa: N802
        if file := _FILES.get(self.page):
            self.send_file(file)
        else:
            self.refuse_unknown_page()

    def do_POST(self) -> None:  # noqa: N802
        if self.page != "/do":
            return self.refuse_unknown_page()
        try:
            request = _DECODER.decode(self.body(_LONGEST_REQUEST))
        except (ValueError, RecursionError) as error:
            reason = f"This request cannot be read: {error}. Reload the page."
            return self.refuse(reason, HTTPStatus.BAD_REQUEST)
        try:
            with self._turn:
                self._session.do(request)
                view = view_of(self._session)
        except InputError as error:
            return self.refuse(str(error), HTTPStatus.BAD_REQUEST)
        return self.send(JSON, view)
