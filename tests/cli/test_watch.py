import json
import re
from types import SimpleNamespace
from unittest import mock

import pytest

from benchmarks.browser import chromium
from benchmarks.refereed_server import RefereedServer
from benchmarks.screen import xvfb
from bot.board import LEVELS
from bot.practice.paint import motion
from bot.practice.paint.painter import grid_at
from bot.study.folder_games import games_in
from bot.study.history import History
from tests.support.event_log import all_events, python
from tests.support.live import require
from tests.support.running import bot, json_lines, xdotool

EASY, ORIGIN, FIRST = LEVELS["easy"], (40, 30), (5, 4)
GRID = grid_at(EASY, 1, ORIGIN)
PLACE_OF_R = 27


def tiles_in(line):
    return [(int(column), int(row)) for column, row in re.findall(r"\[(\d+),(\d+)\]", line)]


@pytest.fixture(scope="module")
def page():
    require("Xvfb", "chromium", "xdotool")
    with (
        # At Google's pace, a busy machine can miss which mine was first. tests/coach keeps that
        # pace, on a virtual clock.
        mock.patch.object(motion, "BLAST_GAP", (5, 5)),
        xvfb((800, 600)) as display,
        RefereedServer(EASY, seed=1, no_guess=True) as server,
        chromium(display, server.url(offset=ORIGIN), size=(800, 600)),
    ):
        server.referee.wait_until_ready()
        yield SimpleNamespace(display=display, referee=server.referee)


def event(kind, tile):
    return "{} {} {}".format(kind, *GRID.centre(tuple(tile)))


def test_watch_follows_a_game_in_chromium_and_sends_no_event(page, tmp_path):
    display, sent = page.display, []

    def dig(tile):
        xdotool(display, "mousemove", *GRID.centre(tile), "click", 1)
        sent.extend(event(kind, tile) for kind in ("move", "down", "up"))

    with (
        all_events(display) as events,
        python(
            display, "-m", "bot", "watch", "--reveal", "all", "--record", tmp_path / "game"
        ) as said,
    ):
        said("Nothing is open yet")
        dig(FIRST)
        safe = tiles_in(said("^Safe:")[-1])
        dig(safe[0])
        still_safe = tiles_in(said("^Safe:")[-1])
        mines = tiles_in(said("^Mines:")[-1])
        (hinted,) = json_lines(bot("hint", "--json", DISPLAY=display))
        dig(mines[0])
        verdict, instead, summary = (said(it)[-1] for it in ("^A ", "was safe", "^This game"))
        (reviewed,) = json_lines(bot("review", "--json", DISPLAY=display))
        xdotool(display, "key", PLACE_OF_R)
        said("Nothing is open yet")

    (report,) = page.referee.reports
    assert (report.fatal, report.clicks) == (mines[0], 3)
    assert safe[0] not in still_safe and list(map(tuple, hinted["safe"])) == still_safe
    assert report.mines.isdisjoint(safe + still_safe) and report.mines.issuperset(mines)
    assert verdict.startswith("A mistake") and tiles_in(verdict) == mines[:1]
    assert tiles_in(instead)[0] in still_safe and "1 needless guess" in summary
    assert reviewed["safe"] and report.mines.isdisjoint(map(tuple, reviewed["safe"]))
    assert events == [*sent, f"key {PLACE_OF_R}"]
    (recorded,) = games_in(tmp_path / "game", None, pytest.fail)
    assert [move.verdict.value for move in recorded.moves] == ["good guess", "safe", "mistake"]
    assert History().progress().missed.total() == History().progress().games == 1


def test_point_moves_the_pointer_to_the_tile_and_never_clicks(page):
    display = page.display
    with python(display, "-m", "bot", "watch", "--json", "--point") as said:
        assert json.loads(said("fresh")[-1])["guess"] == list(FIRST)
        xdotool(display, "mousemove", *GRID.centre(FIRST), "click", 1)
        move = json.loads(said("playing")[-1])["steps"]
    safe = next(step["safe"] for step in move if step["safe"])
    xdotool(display, "mousemove", 5, 5)
    with all_events(display) as events:
        assert bot("hint", "--point", DISPLAY=display).returncode == 0
    assert set(events) == {event("move", safe[0])}
