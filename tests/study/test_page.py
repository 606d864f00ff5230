"""The page in real browsers. PRACTICE_IN_FULL=1 tries every hand in each, with every drill."""

import os
from contextlib import contextmanager

import pytest

from bot.board import LEVELS, Tile
from bot.coach.steps import Pattern
from bot.study.keeper import Keeper
from bot.study.web.server import serve
from bot.study.web.session import PracticeSession
from tests.support import browsers
from tests.support.practice_page import Person

IN_FULL = bool(os.environ.get("PRACTICE_IN_FULL"))
HANDS = "mouse", "touch", "keyboard"
FIRST = 5, 4


@pytest.fixture(scope="module", params=["chromium", "firefox"] if IN_FULL else ["chromium"])
def browser(request, tmp_path_factory):
    with getattr(browsers, request.param)(tmp_path_factory.mktemp("browser")) as started:
        yield started


@contextmanager
def at_the_page(browser, hand, level="easy"):
    with serve(PracticeSession(LEVELS[level], 5, Keeper("practice", print))) as origin:
        yield Person(browser, f"{origin}/", hand)


def chord_once(person):
    """Flag around some number, and then click on it."""
    board, analysis = person.board, person.analysis
    number, around = next(
        (at, around)
        for at, tile in board.tiles()
        if (around := set(board.neighbours(at))) & analysis.safe
        and tile.number == len(around & analysis.mines)
    )
    for mine in around & analysis.mines:
        person.flag(mine)
    assert set(person.board.find(Tile.FLAG)) == around & analysis.mines
    person.dig(number)
    assert around.isdisjoint(person.board.find(Tile.COVERED))


def clear(person):
    while person.state == "playing":
        person.dig(min(person.analysis.safe))
    assert person.state == "won"


@pytest.mark.parametrize("hand", HANDS if IN_FULL else ["touch", "keyboard"])
def test_a_loss_is_undone_and_the_game_won_with_hints(browser, hand):
    with at_the_page(browser, hand) as person:
        person.dig(FIRST)
        before = person.board
        person.dig(min(person.analysis.mines))
        assert person.state == "lost" and person.text("words").startswith("A mistake")
        person.press("again")
        assert (person.state, person.board) == ("playing", before)
        chord_once(person)
        for title in ("Where to look", "The pattern", "The move"):
            person.press("hint")
            assert person.text("title") == title and person.count("#marks *")
        assert person.count("#words mark")
        while IN_FULL and person.state == "playing":
            while person.text("title") != "The move":
                person.press("hint")
            person.dig(person.ticked_tile())
        clear(person)
        assert person.text("title").startswith("Won in") and not person.text("best")
        assert person.text("wins") == "You have won 0 of 1 game." and person.count("#chart circle")


@pytest.mark.parametrize("hand", HANDS if IN_FULL else ["mouse"])
def test_a_best_time_survives_a_restart(browser, hand):
    with at_the_page(browser, hand) as person:
        person.dig(FIRST)
        chord_once(person)
        clear(person)
        seconds = person.text("title").removeprefix("Best time: ").removesuffix(" s")
    with at_the_page(browser, hand) as person:
        assert person.text("best") == f"Best {seconds}"


@pytest.mark.parametrize("hand", HANDS if IN_FULL else ["mouse"])
def test_a_drill_is_answered_and_a_wrong_answer_is_shown_why(browser, hand):
    with at_the_page(browser, hand) as person:
        person.press("drill")
        for pattern in Pattern if IN_FULL else [Pattern.ONE_TWO]:
            person.choose("pattern", pattern.value)
            person.dig(min(person.analysis.safe))
            assert (person.state, person.text("score")) == ("right", "1 / 1")
        person.choose("pattern", "1-2-1")
        person.dig(min(person.analysis.mines - set(person.board.find(Tile.FLAG))))
        assert person.state == "wrong" and "1-2-1: the" in person.text("words")
        person.press("next")
        assert (person.state, person.text("score")) == ("asking", "0 / 1")


def test_the_widest_level_fits_a_phone_and_the_flag_tool_flags(browser):
    with at_the_page(browser, "touch", "expert") as person:
        person.dig(FIRST)
        person.press("flagging")
        person.dig(mine := min(person.analysis.mines))
        assert person.board.find(Tile.FLAG) == [mine] and person.fits_the_window
