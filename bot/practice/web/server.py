"""Serves the practice page to a browser on this machine."""

import json
import threading
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from bot.board import Level
from bot.practice.paint.brush import FONTS
from bot.practice.paint.looks import DARK, LIGHT
from bot.practice.web.host import GameHost
from bot.practice.web.settings import settings_json

HOST = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
JSON, TEXT = "application/json", "text/plain; charset=utf-8"
SHUTDOWN_POLL_SECONDS = 0.05
LONGEST_POST = 1_000_000
"""In bytes. Telling every tile of the largest board takes about a tenth of it."""
FILE_TYPES = {".html": "text/html", ".js": "text/javascript", ".ttf": "font/ttf"}
FILES = {
    f"/{file.name}": file
    for file in (*STATIC.iterdir(), *FONTS.iterdir())
    if file.suffix in FILE_TYPES
} | {"/": STATIC / "index.html"}


class PracticeServer:
    """A context manager. Each page that it serves plays the host's boards from the first."""

    def __init__(self, level: Level, host: GameHost) -> None:
        self.level, self.host = level, host

    def __enter__(self) -> "PracticeServer":
        self.host.prepare(self.level, 0)
        self._server = ThreadingTCPServer((HOST, 0), partial(_Handler, self))
        self._server.daemon_threads = True
        serve = partial(self._server.serve_forever, poll_interval=SHUTDOWN_POLL_SECONDS)
        threading.Thread(target=serve, name="practice server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self._server.server_address[1]}"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, practice: PracticeServer, *arguments: Any) -> None:
        self._practice = practice
        # A browser that closes drops its connections, which is no error.
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def parse_request(self) -> bool:
        """Refuse, whatever the method, a request that is malformed or from another site."""
        if not super().parse_request():
            return False
        ours = self._practice.origin
        try:
            address = urlsplit(self.path)
        except ValueError:
            self._refuse(f"This is no address. Open {ours}.", HTTPStatus.BAD_REQUEST)
            return False
        self._path, self._query = address.path, dict(parse_qsl(address.query))
        if self.headers.get("Origin", ours) != ours:
            self._refuse(f"Only our own page may ask. Open {ours}.", HTTPStatus.FORBIDDEN)
            return False
        return True

    def do_GET(self) -> None:
        path, query = self._path, self._query
        if file := FILES.get(path):
            self._send(FILE_TYPES[file.suffix], file.read_bytes())
        elif path == "/settings.json":
            theme = DARK if "dark" in query else LIGHT
            self._send(JSON, settings_json(self._practice.level, theme))
        elif path == "/deal":
            self._deal(query)
        elif path == "/presence":
            self._wait_for_the_page_to_close()
        else:
            self._refuse_unknown_page()

    def do_POST(self) -> None:
        if self._path == "/referee":
            self._receive_messages()
        else:
            self._refuse_unknown_page()

    def log_message(self, *_: object) -> None:
        """Keep requests out of the bot's output."""

    def _deal(self, query: dict[str, str]) -> None:
        try:
            number, column, row = (int(query.get(name, "")) for name in ("number", "column", "row"))
            level = Level.parse(query.get("level", ""))
            mines = self._practice.host.begin(level, number, (column, row))
        except ValueError as error:
            self._send(TEXT, f"This board cannot be dealt: {error}", HTTPStatus.BAD_REQUEST)
        else:
            self._send(JSON, json.dumps(sorted(mines)))

    def _receive_messages(self) -> None:
        """Pass a batch of the page's messages to the host."""
        try:
            length = int(self.headers.get("Content-Length", "0"))
            if not 0 < length <= LONGEST_POST:
                raise ValueError(f"it must be 1 to {LONGEST_POST} bytes long")
            messages = json.loads(self.rfile.read(length))
            if not isinstance(messages, list):
                raise ValueError("it must be a list of messages")
            page, index = self._query.get("page", ""), int(self._query.get("index", ""))
            self._practice.host.receive(page, index, messages)
        except (ValueError, RecursionError) as error:
            self._refuse(f"This report cannot be read: {error}", HTTPStatus.BAD_REQUEST)
        else:
            self._send(TEXT, "")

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

    def _refuse_unknown_page(self) -> None:
        self._refuse(f"There is no such page. Open {self._practice.origin}.", HTTPStatus.NOT_FOUND)

    def _refuse(self, reason: str, status: HTTPStatus) -> None:
        # A body that was left unread would be taken for the next request.
        self.close_connection = True
        self._send(TEXT, reason, status)

    def _send(self, kind: str, content: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = content.encode(errors="replace") if isinstance(content, str) else content
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)
