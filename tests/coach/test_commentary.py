from bot.board import Board, State
from bot.coach.commentary import commentary
from bot.coach.situation import Situation


def playing(text):
    return Situation(Board.parse(text))


def lost(text):
    return Situation(Board.parse(text), State.LOST)


def first_words(*situations):
    return [comment.words[0] for comment in commentary(situations)]


def test_a_needless_loss_is_told_with_the_safe_move():
    said = first_words(playing("###\n121"), lost("*##\n1?1"))
    assert said[1:] == ["This game is lost, and a safe move existed: [1,0]."]


def test_a_forced_guess_is_not_blamed():
    assert "no safe move existed" in first_words(playing("##\n11"), lost("*#\n11"))[1]


def test_tiles_opened_just_before_the_loss_count():
    # The safe tile that was last seen has been dug, and left only a guess.
    assert "a safe move existed" in first_words(playing("1#1###"), lost("1#1##*"))[1]
    assert "no safe move existed" in first_words(playing("1#1###"), lost("1#11#*"))[1]


def test_a_game_that_was_never_seen_in_play_is_not_judged():
    said = first_words(
        playing("###\n121"), Situation(Board.parse("#.#\n..."), State.WON), lost("*##\n121")
    )
    assert said[2].startswith("This game is lost. Start")


def test_a_misread_board_does_not_end_the_commentary():
    said = first_words(playing("#3"), playing("#1"))
    assert "No layout" in said[0]
    assert "Simple count" in said[1]
