from collections import Counter

import pytest

from bot.board import Board, State
from bot.coach.review import review_loss
from bot.coach.review_words import review_words
from bot.coach.situation import Situation
from bot.errors import InputError
from tests.support.lost_games import assert_agrees, lost_games


def reviewed(text, mines=None, at=None, **seen):
    return review_loss(Situation(Board.parse(text), **seen), mines, at)


def test_verdicts_agree_with_a_count_of_every_layout():
    verdicts = Counter()
    for game in lost_games(200):
        lost = Situation(game.showing(game.mines), State.LOST)
        review = review_loss(lost, game.level.mines, game.fatal).as_json()
        assert_agrees(review, game)
        verdicts[review["verdict"]] += 1
    assert len(verdicts) == 4 and min(verdicts.values()) >= 15


@pytest.mark.parametrize(
    ("board", "mines", "said"),
    [
        ("*##\n121", None, "A mistake: [0,0] (column 0, row 0) was certain to be a mine. That"),
        ("*##\n121", None, "The move was [1,0], safe by a 1-2-1 pattern. 1. 1-2-1: "),
        ("1#1#*#", 2, "A needless guess: [4,0] (column 4, row 0) had a risk of 50%"),
        ("*1########", 2, "A poor guess: no tile was safe, but [0,0] (column 0, row 0) had a"),
        ("#1###*####", 2, "Bad luck: no tile was safe, and [5,0]"),
        ("*#\n11", 1, "was a true 50/50"),
        ("*#\n##", 1, "was the first click, at a risk of 25%"),
        ("*#*\n121", None, "Unknown: the board does not show which mine you dug. Name it"),
        ("*#*\n121", None, "there was no need to risk it. The move was [1,0]"),
        ("*1###???", 2, "Unknown: too much of the board is hidden"),
        ("*##?\n121#", None, "[0,0] is the only mine in view"),
    ],
)
def test_the_words_say_what_matters(board, mines, said):
    assert said in " ".join(review_words(reviewed(board, mines)))


def test_the_total_is_mentioned_only_where_the_verdict_rests_on_it():
    assert "total" not in " ".join(review_words(reviewed("*##\n121")))
    assert "total is unknown" in " ".join(review_words(reviewed("1#1#*#")))


def test_a_true_fifty_fifty_is_never_poor_and_excuses_no_other_risk():
    board = "##\n11\n..\n11\n##" + "\n##" * 20
    assert reviewed(board, 6, at=(0, 0)).verdict.value == "bad luck"
    board = "##\n11\n..\n11\n##\n##\n##\n#1\n##" + "\n##" * 20
    assert reviewed(board, 4, at=(0, 7)).verdict.value == "poor guess"


def test_the_picture_or_the_user_names_the_fatal_mine_among_several():
    assert reviewed("*#*\n121", fatal=(2, 0)).tile == (2, 0)
    assert reviewed("*#*\n121", fatal=(2, 0), at=(0, 0)).tile == (0, 0)
    unknown = reviewed("*#*\n121").as_json()
    assert (unknown["verdict"], unknown["tile"], unknown["probability"]) == ("unknown", None, None)


def test_the_position_before_the_click_will_do_with_at():
    assert reviewed("###\n121", at=(0, 0)).verdict.value == "mistake"


@pytest.mark.parametrize(
    ("board", "at", "cause"),
    [
        ("###\n121", None, "not lost"),
        ("*##\n121", (3, 0), r"off the board.*to 2,1"),
        ("*##\n121", (0, 1), "shows no mine"),
        ("*##\n121", (2, 0), "shows no mine"),
        ("###\n121", (1, 0), "prove it safe"),
        ("#*#\n121", None, "prove it safe"),
    ],
)
def test_what_cannot_be_a_loss_is_refused(board, at, cause):
    with pytest.raises(InputError, match=cause):
        reviewed(board, at=at)
