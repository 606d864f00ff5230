"""A web server that only this machine can reach, and that answers only its own page."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from bot.practice.paint.brush import FONTS

HOST = "127.0.0.1"
JSON, TEXT = "application/json", "text/plain; charset=utf-8"
_SHUTDOWN_POLL_SECONDS = 0.05
_FILE_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def files_in(folder: Path) -> dict[str, Path]:
    """A page's files and the fonts, by their addresses."""
    files = (file for file in (*folder.iterdir(), *FONTS.iterdir()) if file.suffix in _FILE_TYPES)
    return {f"/{file.name}": file for file in files} | {"/": folder / "index.html"}


@contextmanager
def serving(handler: Callable[..., BaseRequestHandler]) -> Iterator[str]:
    """Serve on a free port, from other threads. Gives the origin."""
    with ThreadingTCPServer((HOST, 0), handler) as server:
        server.daemon_threads = True
        threading.Thread(
            target=server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], name="server", daemon=True
        ).start()
        try:
            yield f"http://{HOST}:{server.server_address[1]}"
        finally:
            server.shutdown()


class OwnPageHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *arguments: Any) -> None:
        # A browser that closes drops its connections, which is no error.
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def parse_request(self) -> bool:
        """Refuse, whatever the method, a request that is malformed or from another site."""
        if not super().parse_request():
            return False
        host = f"{HOST}:{self.connection.getsockname()[1]}"
        ours = self._origin = f"http://{host}"
        try:
            address = urlsplit(self.path)
        except ValueError:
            self.refuse(f"This is no address. Open {ours}.", HTTPStatus.BAD_REQUEST)
            return False
        self.page, self.query = address.path, dict(parse_qsl(address.query))
        # Another site can make its own name lead here, and then differs only in Host.
        if (self.headers.get("Origin", ours), self.headers.get("Host", host)) != (ours, host):
            self.refuse(f"Only our own page may ask. Open {ours}.", HTTPStatus.FORBIDDEN)
            return False
        return True

    def log_message(self, *_: object) -> None:
        """Keep requests out of the bot's output."""

    def body(self, longest: int) -> bytes:
        """Raises ValueError, before reading any, unless it has 1 to so many bytes."""
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and 0 < int(length) <= longest):
            raise ValueError(f"it must be 1 to {longest} bytes long")
        return self.rfile.read(int(length))

    def send_file(self, file: Path) -> None:
        self.send(_FILE_TYPES[file.suffix], file.read_bytes())

    def refuse_unknown_page(self) -> None:
        self.refuse(f"There is no such page. Open {self._origin}.", HTTPStatus.NOT_FOUND)

    def refuse(self, reason: str, status: HTTPStatus) -> None:
        # A body that was left unread would be taken for the next request.
        self.close_connection = True
        self.send(TEXT, reason, status)

    def send(self, kind: str, content: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = content.encode(errors="replace") if isinstance(content, str) else content
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)
