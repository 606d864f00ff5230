from collections import Counter

import pytest

from bot.board import Board, State
from bot.coach.advice import advise
from bot.coach.judgement import Judgement
from bot.coach.review import review_loss
from bot.coach.review_words import judgement_panels, review_words
from bot.coach.situation import Situation
from bot.coach.steps import Pattern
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
        if review["verdict"] == "mistake":
            assert game.fatal in review["steps"][0]["mines"]
        verdicts[review["verdict"]] += 1
    assert len(verdicts) == 4 and min(verdicts.values()) >= 15


@pytest.mark.parametrize(
    ("board", "mines", "said"),
    [
        ("*##\n121", None, "A mistake: [0,0] (column 0, row 0) was certain to be a mine. 1. 1-2-1"),
        ("*##\n121", None, "[1,0] is safe. [1,0] was safe."),
        ("1#1#*#", 2, "A needless guess: [4,0] (column 4, row 0) had a risk of 50%"),
        ("*1########", 2, "A poor guess: no tile was safe, but [0,0] (column 0, row 0) had a"),
        ("#1###*####", 2, "Bad luck: no tile was safe, and [5,0]"),
        ("*#\n11", 1, "was a true 50/50"),
        ("*#\n##", 1, "was the first click, at a risk of 25%"),
        ("*#*\n121", None, "Unknown: the board does not show which mine you dug. Name it"),
        ("*#*\n121", None, "It may be A [0,0], B [2,0]. Whichever it was, there was a safe move."),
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
    assert reviewed(board, 6, at=(0, 0)).as_json()["verdict"] == "bad luck"
    board = "##\n11\n..\n11\n##\n##\n##\n#1\n##" + "\n##" * 20
    assert reviewed(board, 4, at=(0, 7)).verdict.value == "poor guess"


def test_a_true_fifty_fifty_is_no_needless_guess():
    review = reviewed("*#\n11\n..\n11\n#1\n##", 2)
    assert review.before.analysis.safe and review.as_json()["verdict"] == "bad luck"
    assert review.missed is None


def test_the_players_own_error_is_explained_and_counted_rather_than_an_easier_move():
    review = reviewed("#*##\n1221\n....\n1111\n####")
    assert (review.before.pattern, review.missed) == (Pattern.ONE_ONE, Pattern.ONE_TWO_TWO_ONE)
    assert [step["pattern"] for step in review.as_json()["steps"]] == ["1-2-2-1"]


@pytest.mark.parametrize(
    ("board", "tile", "verdict", "missed"),
    [
        ("###\n121", (1, 0), "safe", None),
        ("F##\n121", (0, 0), "mistake", Pattern.ONE_TWO_ONE),
        ("1#1###", (5, 0), "needless guess", Pattern.COUNT),
        ("##\n11", (0, 0), "good guess", None),
    ],
)
def test_any_one_move_can_be_judged(board, tile, verdict, missed):
    move = Judgement(advise(Board.parse(board)), tile)
    assert (move.verdict.value, move.missed) == (verdict, missed)
    assert judgement_panels(move)[0].text.lower().startswith(f"a {verdict}")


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
