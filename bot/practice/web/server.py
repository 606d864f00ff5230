"""Serves the page that `demo` plays."""

import json
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from bot.board import Level
from bot.practice.paint.looks import DARK, LIGHT
from bot.practice.web.host import GameHost
from bot.practice.web.loopback import JSON, TEXT, OwnPageHandler, files_in, serving
from bot.practice.web.settings import settings_json

LONGEST_POST = 1_000_000
"""In bytes. Telling every tile of the largest board takes about a tenth of it."""
FILES = files_in(Path(__file__).with_name("static"))


class PracticeServer:
    """A context manager. Each page that it serves plays the host's boards from the first."""

    def __init__(self, level: Level, host: GameHost) -> None:
        self.level, self.host = level, host
        self._serving = serving(partial(_Handler, self))

    def __enter__(self) -> "PracticeServer":
        self.host.prepare(self.level, 0)
        self.origin = self._serving.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._serving.__exit__(None, None, None)


class _Handler(OwnPageHandler):
    def __init__(self, practice: PracticeServer, *arguments: Any) -> None:
        self._practice = practice
        super().__init__(*arguments)

    def do_GET(self) -> None:  # noqa: N802
        path, query = self.page, self.query
        if file := FILES.get(path):
            self.send_file(file)
        elif path == "/settings.json":
            theme = DARK if "dark" in query else LIGHT
            self.send(JSON, settings_json(self._practice.level, theme))
        elif path == "/deal":
            self._deal(query)
        elif path == "/presence":
            self._wait_for_the_page_to_close()
        else:
            self.refuse_unknown_page()

    def do_POST(self) -> None:  # noqa: N802
        if self.page == "/referee":
            self._receive_messages()
        else:
            self.refuse_unknown_page()

    def _deal(self, query: dict[str, str]) -> None:
        try:
            number, column, row = (int(query.get(name, "")) for name in ("number", "column", "row"))
            level = Level.parse(query.get("level", ""))
            mines = self._practice.host.begin(level, number, (column, row))
        except ValueError as error:
            self.send(TEXT, f"This board cannot be dealt: {error}", HTTPStatus.BAD_REQUEST)
        else:
            self.send(JSON, json.dumps(sorted(mines)))

    def _receive_messages(self) -> None:
        """Pass a batch of the page's messages to the host."""
        try:
            messages = json.loads(self.body(LONGEST_POST))
            if not isinstance(messages, list):
                raise ValueError("it must be a list of messages")
            page, index = self.query.get("page", ""), int(self.query.get("index", ""))
            self._practice.host.receive(page, index, messages)
        except (ValueError, RecursionError) as error:
            self.refuse(f"This report cannot be read: {error}", HTTPStatus.BAD_REQUEST)
        else:
            self.send(TEXT, "")

    def _wait_for_the_page_to_close(self) -> None:
        """An answer that never ends. The browser drops it with the page, even if it is killed."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Cache-Control", "no-store")
        self.send_header("Connection", "close")
        self.end_headers()
        try:
            self.rfile.read(1)
        finally:
            self._practice.host.page_closed()
