import pytest

from bot.board import Board, State
from bot.coach.commentary import Commentator
from bot.coach.reveal import Reveal
from bot.coach.situation import Situation
from bot.errors import InputError


def playing(text):
    return Situation(Board.parse(text))


def lost(text):
    return Situation(Board((*text.split(),)), State.LOST)


WON = Situation(Board(("........",)), State.WON)


def last_words(*situations):
    *_, last = map(Commentator().comment, situations)
    return last.words(Reveal.MOVE)


def test_a_loss_is_reviewed_by_the_numbers_that_were_seen_before_it():
    said = last_words(playing("###\n121"), lost("*##\n1?1"))
    assert said[0].startswith("A mistake: [0,0]")
    assert said[-1] == "This game had 1 needless guess. You missed: 1-2-1."


def test_a_forced_guess_is_not_blamed():
    said = last_words(playing("##\n11"), lost("*#\n11"))
    assert said[0].startswith("Bad luck") and said[-1].startswith("No needless guess")


def test_tiles_opened_just_before_the_loss_count():
    # The safe tile that was last seen has been dug, and left only a guess.
    assert last_words(playing("1#1###"), lost("1#1##*"))[0].startswith("A needless guess")
    assert last_words(playing("1#1###"), lost("1#11#*"))[0].startswith("Bad luck")


def test_an_explosion_that_is_misread_as_a_number_does_not_prevent_the_review():
    assert last_words(playing("###\n121"), lost("*#8\n121"))[0].startswith("A mistake")


@pytest.mark.parametrize(
    ("positions", "summary"),
    [
        (["1#1#####", "1#1.####"], "No needless guess"),
        (["1#1#####", "1#1..1##"], "No needless guess"),  # Each was proved by the one before.
        (["1#1#####", "1#11###1"], "No needless guess"),  # The proved tile may have come first.
        (["########", "1#1#####"], "No needless guess"),
        (["1#1#####", "1#1##???", "1#1#####"], "No needless guess"),
        (["1#1#####", "1#1##1##", "########", "1#1#####"], "No needless guess"),
        (["1#1#####", "1#1.###1"], "1 needless guess. You missed: simple count."),
        (["1#1#####", "1#1###2#", "1#1#1#2#"], "2 needless guesses. You missed: simple count (2"),
    ],
)
def test_a_lucky_guess_is_counted_if_it_was_needless(positions, summary):
    assert summary in last_words(*map(playing, positions), WON)[-1]


def test_a_lucky_fifty_fifty_is_not_counted():
    rest = "\n11\n..\n11\n#1\n##"
    assert (
        "No needless"
        in last_words(
            playing(f"##{rest}"), playing(f"#1{rest}"), Situation(Board(("..",) * 6), State.WON)
        )[-1]
    )


def test_a_game_that_was_never_seen_in_play_is_reviewed_but_not_summed_up():
    said = last_words(playing("1#1#####"), WON, lost("*##\n121"))
    assert said[0].startswith("A mistake") and "needless" not in said[-1]


def test_a_misread_board_does_not_end_the_commentary():
    commentator = Commentator()
    commentator.comment(playing("###\n121"))
    with pytest.raises(InputError, match="No layout"):
        commentator.comment(playing("###\n181"))
    assert commentator.comment(lost("*##\n???")).as_json()["review"]["verdict"] == "mistake"


def test_a_total_that_was_proved_stays_so_while_the_game_goes_on():
    commentator = Commentator()
    commentator.comment(playing("#1###\nMines left: 1"))
    assert commentator.comment(playing("F1F##\nMines left: 0")).advice.tile == (3, 0)
    assert not Commentator().comment(playing("F1F##\nMines left: 0")).advice.analysis.safe
