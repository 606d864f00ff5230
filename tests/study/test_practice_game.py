import pytest

from bot.board import Level, State, Tile
from bot.coach.reveal import Reveal
from bot.study.practice_game import PracticeGame
from tests.support.planted_games import check_review, planted_game

# After a dig at the bottom, the rows are ###, ###, 121 and two of blanks.
LEVEL, MINES, FIRST = Level(3, 5, 3), frozenset({(0, 1), (2, 1), (0, 0)}), (1, 4)
SAFE = (1, 1), (1, 0), (2, 0)


@pytest.fixture
def endings():
    return []


@pytest.fixture
def game(endings):
    game = PracticeGame(LEVEL, lambda _: MINES, lambda *ending: endings.append(ending))
    game.dig(FIRST)
    return game


@pytest.mark.parametrize("seed", range(8))
def test_each_click_gets_the_verdict_of_the_exact_odds(seed):
    planted, endings = planted_game(seed), []
    game = PracticeGame(planted.level, lambda _: planted.mines, lambda it, _: endings.append(it))
    for tile in planted.clicks:
        game.dig(tile)
    check_review(*endings, planted, clicks_were_seen=True)


@pytest.mark.parametrize("help_", [None, "hint", "undo"])
def test_a_hint_or_an_undo_forfeits_the_time(game, endings, help_):
    game.flag((0, 1))
    if help_:
        getattr(game, help_)()
    for tile in SAFE:
        game.dig(tile)
    ((judged, seconds),) = endings
    assert judged.state is State.WON and (seconds is None) == bool(help_)


def test_a_loss_that_is_undone_counts_once_as_a_loss(game, endings):
    game.flag((2, 1))
    before = game.board
    game.dig((0, 1))
    assert game.slides()[0].panel.text.startswith("A mistake")
    game.undo()
    assert game.board == before and game.is_open
    for tile in SAFE:
        game.dig(tile)
    assert game.state is State.WON and [it.result for it, _ in endings] == ["lost"]
    assert "Back at move 2" in game.slides()[1].panel.text


def test_the_first_dig_cannot_be_undone(game):
    game.undo()
    assert game.is_open and not game.was_helped


def test_each_press_tells_one_level_more_until_that_move_is_made(game):
    told = []
    for _ in range(5):
        game.hint()
        told.append(game.reveal)
    assert told == [Reveal.NUDGE, Reveal.PATTERN, Reveal.MOVE, Reveal.ALL, Reveal.ALL]
    game.flag((0, 1))
    assert game.slides()[0].panel.marks.safe == {(1, 1)}
    game.dig((1, 1))
    assert game.reveal is Reveal.NONE


def test_a_dig_on_a_finished_number_chords_and_is_one_move(game, endings):
    game.dig((0, 2))
    assert game.board[1, 1] is Tile.COVERED
    game.flag((1, 1))
    game.dig((0, 2))
    ((judged, _),) = endings
    assert [move.tile for move in judged.moves] == [FIRST, (0, 1)]
