import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from bot.board import LEVELS
from bot.study.history import History
from bot.study.keeper import Keeper
from bot.study.web.server import serve
from bot.study.web.session import PracticeSession
from tests.support.saved_games import LOST


@pytest.fixture
def ask():
    with serve(PracticeSession(LEVELS["easy"], 1, Keeper("practice", print))) as origin:

        def ask(body, path="/do", **headers):
            with closing(HTTPConnection(origin.removeprefix("http://"), timeout=10)) as connection:
                text = json.dumps(body) if isinstance(body, dict) else body
                connection.request("POST" if path == "/do" else "GET", path, text, headers)
                answer = connection.getresponse()
                return answer.status, answer.read().decode()

        assert origin.startswith("http://127.0.0.1:")
        yield ask


def test_what_our_page_would_not_send_is_refused_and_changes_nothing(ask, capfd):
    before, dig = ask({"do": "look"}), {"do": "dig", "tile": [1, 1]}
    for (status, reason), expected, words in [
        (ask(dig, Origin="null"), 403, "Only our own page"),
        (ask(dig, Host="elsewhere.invalid"), 403, "Only our own page"),
        (ask(None, "/../server.py"), 404, "no such page"),
        (ask(None, **{"Content-Length": "99999999999"}), 400, "1 to 1000 bytes"),
        (ask(b""), 400, "1 to 1000 bytes"),
        (ask(b"\xff{"), 400, "cannot be read"),
        (ask(b"[" * 999), 400, "cannot be read"),
        (ask({"do": "cheat"}), 400, "cheat"),
        (ask({"do": "dig", "tile": [1.5, 1]}), 400, "tile"),
        (ask({"do": "dig", "tile": [-1, 1]}), 400, "off the board"),
        (ask({"do": "drill", "pattern": "9-9"}), 400, "9-9"),
        (ask({"do": "play", "level": "1000x1000/5"}), 400, "no such grid"),
        (ask({"do": "misses"}), 400, "missed nothing"),
    ]:
        assert status == expected and words in reason
    assert ask({"do": "look"}) == before and not capfd.readouterr().err


def test_with_no_pattern_named_it_drills_what_is_missed_most_and_the_game_waits(ask):
    def view(**request):
        return json.loads(ask(request)[1])

    board = view(do="dig", tile=[5, 4])["slides"][0]["board"]
    assert view(do="drill")["pattern"] == "1-1"
    History().save(LOST, "watch")
    assert view(do="drill")["pattern"] == "1-2-1"
    assert view(do="misses")["slides"][0]["board"] == ["###", "121"]
    assert view(do="play")["slides"][0]["board"] == board
