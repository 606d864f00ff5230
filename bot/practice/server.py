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
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.board import Level
from bot.practice import websocket
from bot.practice.brush import FONTS
from bot.practice.game import Dealer
from bot.practice.looks import DARK, LIGHT
from bot.practice.referee import Referee
from bot.practice.settings import settings_json
from calibration.geometry import Point

HOST = "127.0.0.1"
WEB = Path(__file__).with_name("web")
JSON, TEXT = "application/json", "text/plain; charset=utf-8"
FILE_TYPES = {".html": "text/html", ".js": "text/javascript", ".ttf": "font/ttf"}
FILES = {
    f"/{file.name}": file
    for file in (*WEB.iterdir(), *FONTS.iterdir())
    if file.suffix in FILE_TYPES
} | {"/": WEB / "index.html"}


class PracticeServer:
    """A context manager. Each page that it serves plays the seed's boards from the first."""

    def __init__(self, level: Level, *, seed: int = 0, no_guess: bool = False) -> None:
        self.level = level
        self.referee = Referee(Dealer(seed, no_guess))

    def __enter__(self) -> "PracticeServer":
        self.referee.prepare(self.level, 0)
        self._server = ThreadingTCPServer((HOST, 0), partial(_Handler, self))
        self._server.daemon_threads = True
        serve = partial(self._server.serve_forever, poll_interval=0.05)
        threading.Thread(target=serve, name="practice server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self._server.server_address[1]}"

    def url(
        self,
        *,
        dark: bool = False,
        sharp: bool = True,
        serif: bool = False,
        offset: Point | None = None,
        tell: bool = False,
    ) -> str:
        """The page's address.

        The offset is the header's corner in CSS pixels; with none, the game is centred.
        With `tell`, the page sends each number that it opens to `referee.opened`.
        """
        switches = {"dark": dark, "stretched": not sharp, "serif": serif, "tell": tell}
        options = {name: 1 for name, wanted in switches.items() if wanted}
        if offset:
            options["x"], options["y"] = offset
        return f"{self.origin}/?{urlencode(options)}".removesuffix("?")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, practice: PracticeServer, *arguments: Any) -> None:
        self._practice = practice
        # A browser that closes drops its connections without a word.
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_GET(self) -> None:
        address, ours = urlsplit(self.path), self._practice.origin
        query = dict(parse_qsl(address.query))
        if self.headers.get("Origin", ours) != ours:
            self._send(TEXT, f"Only our own page may ask. Open {ours}.", HTTPStatus.FORBIDDEN)
        elif file := FILES.get(address.path):
            self._send(FILE_TYPES[file.suffix], file.read_bytes())
        elif address.path == "/settings.json":
            theme = DARK if "dark" in query else LIGHT
            self._send(JSON, settings_json(self._practice.level, theme))
        elif address.path == "/deal":
            self._deal(query)
        elif address.path == "/referee" and (key := self.headers["Sec-WebSocket-Key"]):
            self._listen(key)
        else:
            self._send(TEXT, f"There is no such page. Open {ours}.", HTTPStatus.NOT_FOUND)

    def log_message(self, *_: object) -> None:
        """Keep requests out of the bot's output."""

    def _deal(self, query: dict[str, str]) -> None:
        try:
            number, column, row = (int(query.get(name, "")) for name in ("number", "column", "row"))
            level = Level.parse(query.get("level", ""))
            mines = self._practice.referee.begin(level, number, (column, row))
        except ValueError as error:
            self._send(TEXT, f"This board cannot be dealt: {error}", HTTPStatus.BAD_REQUEST)
        else:
            self._send(JSON, json.dumps(sorted(mines)))

    def _listen(self, key: str) -> None:
        self.send_response(HTTPStatus.SWITCHING_PROTOCOLS)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", websocket.acceptance(key))
        self.end_headers()
        self.close_connection = True
        try:
            for message in websocket.messages(self.rfile):
                self._practice.referee.hear(json.loads(message))
        finally:
            self._practice.referee.hang_up()

    def _send(self, kind: str, content: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
