import io
import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from bot.board import Level
from bot.errors import InputError
from bot.practice import websocket
from bot.practice.desktop import PracticeDesktop
from bot.practice.server import PracticeServer
from tests.practice.moves import EASY, click


@pytest.fixture(scope="module")
def server():
    with PracticeServer(EASY, seed=7) as running:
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
    with pytest.raises(InputError, match="fewer mines"), PracticeServer(Level(4, 4, 14)):
        pass


def test_waiting_for_no_browser_times_out(server):
    with pytest.raises(TimeoutError, match="no board"):
        server.referee.wait_until_ready(0)


def test_long_and_split_socket_messages_come_out_whole():
    mask = b"\x01\x01\x01\x01"
    first, last = b"\x01\xfe\x01\x00" + mask + b"c" * 256, b"\x80\x81" + mask + b"b"
    cut_short = b"\x81\x85" + mask + b"c"
    assert list(websocket.messages(io.BytesIO(first + last + cut_short))) == [b"b" * 256 + b"c"]
