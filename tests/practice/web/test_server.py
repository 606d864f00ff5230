import json
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from benchmarks.refereed_server import RefereedServer
from bot.board import Level
from bot.errors import InputError
from bot.practice.desktop import PracticeDesktop
from tests.support.practice_moves import EASY, click


@pytest.fixture(scope="module")
def server():
    with RefereedServer(EASY, seed=7) as running:
        yield running


def get(server, path, **headers):
    with closing(HTTPConnection(urlsplit(server.url()).netloc, timeout=10)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_a_seed_deals_the_same_board_in_memory(server):
    desktop = PracticeDesktop(EASY, seed=7)
    click(desktop, (2, 3))
    _, body = get(server, "/deal?level=easy&number=0&column=2&row=3")
    assert set(map(tuple, json.loads(body))) == desktop.game.mines


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/../server.py", 404),
        ("/deal", 400),
        ("/deal?level=easy&number=0&column=10&row=0", 400),
    ],
)
def test_only_the_page_and_sound_deals_are_served(server, path, status):
    assert get(server, path)[0] == status


def test_another_sites_page_is_refused(server):
    assert get(server, "/settings.json", Origin="null")[0] == 403


def test_a_level_that_cannot_be_dealt_fails_before_any_browser_opens():
    with pytest.raises(InputError, match="fewer mines"), RefereedServer(Level(4, 4, 14)):
        pass


def test_waiting_for_no_browser_times_out(server):
    with pytest.raises(TimeoutError, match="no board"):
        server.referee.wait_until_ready(0)


READY = {"kind": "ready", "level": "easy", "number": 0}
ENDED = READY | {
    "kind": "ended",
    "seconds": 1,
    "clicks": 2,
    "fatal": [1, 2],
    "mines": [[1, 2]],
}


def post(server, body, page=None, index=0):
    path = f"/referee?page={page or uuid4()}&index={index}"
    with closing(HTTPConnection(urlsplit(server.url()).netloc, timeout=10)) as connection:
        connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))
        return connection.getresponse().status


def connect(server):
    address = urlsplit(server.url())
    return socket.create_connection((address.hostname, address.port), timeout=10)


def test_messages_are_heard_in_order():
    with RefereedServer(EASY) as server:
        assert post(server, [READY, ENDED]) == 200
        assert not server.referee.shows_a_board(0)
        assert post(server, [ENDED | {"number": 1, "fatal": None}, READY]) == 200
        assert server.referee.shows_a_board(0)
        assert [report.fatal for report in server.referee.reports] == [(1, 2), None]


def test_a_batch_that_overtakes_another_waits_for_it():
    with RefereedServer(EASY) as server:
        assert post(server, [ENDED | {"number": 1}, READY, {"kind": "dug"}], "one", 1) == 200
        assert post(server, [ENDED | {"number": 7}], "another", 0) == 200
        assert post(server, [ENDED], "one", 0) == 200
        assert [report.number for report in server.referee.reports] == [7, 0, 1]
        assert not server.referee.shows_a_board(0)


def test_a_batch_with_no_index_is_refused(server):
    assert post(server, [READY], index="") == 400


def test_a_page_that_has_gone_shows_no_board():
    with RefereedServer(EASY) as server:
        with connect(server) as page:
            page.sendall(b"GET /presence HTTP/1.1\r\n\r\n")
            assert page.recv(1000).startswith(b"HTTP/1.1 200")
            post(server, [READY])
            assert server.referee.shows_a_board(0)
        deadline = time.monotonic() + 10
        while server.referee.shows_a_board(0):
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff{",
        pytest.param(b"[" * 50_000, id="deep"),
        READY,
        [7],
        [{"kind": "ping"}],
        [READY | {"level": "\ud800"}],
        [READY | {"number": [0]}],
        [READY | {"kind": "opened", "numbers": [[1, 2]]}],
        [ENDED | {"mines": [3]}],
        [ENDED | {"seconds": "soon"}],
    ],
)
def test_a_bad_message_is_refused_without_a_traceback(server, body, capfd):
    assert post(server, body) == 400
    assert not server.referee.reports and not capfd.readouterr().err


@pytest.mark.parametrize(
    "request_start",
    [
        b"GET http://[ HTTP/1.1",
        b"GET //[ HTTP/1.1 extra",
        b"\x16\x03\x01\xff",
        b"POST /referee HTTP/1.1\r\nContent-Length: many",
        b"POST /referee HTTP/1.1\r\nContent-Length: -1",
        b"POST /referee HTTP/1.1\r\nContent-Length: 99999999999",
    ],
)
def test_a_bad_request_is_refused_without_a_traceback(server, request_start, capfd):
    with connect(server) as client, client.makefile("rb") as answer:
        client.sendall(request_start + b"\r\n\r\n")
        assert b"400" in answer.read()
    assert not capfd.readouterr().err
