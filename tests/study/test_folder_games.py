"""Whole games, from text boards, screenshots and recordings."""

from itertools import islice

import pytest

from bot.board import LEVELS, Button, Level, State
from bot.coach.judgement import Verdict
from bot.coach.recorded import last_loss
from bot.errors import InputError
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.practice.rules.game import Minefield
from bot.recording.recorder import recording_to
from bot.recording.replay import replay
from bot.solver import analyse
from bot.study.folder_games import games_in
from bot.study.judged_game import JudgedGame
from bot.study.position_recorder import PositionRecorder
from calibration.pixels import to_image
from tests.support.classic.painter import SKINS, paint
from tests.support.lesson import Lesson
from tests.support.planted_games import PlantedGame, check_review, planted_game
from tests.support.running import FIXTURES

EASY = LEVELS["easy"]


def games(folder):
    return list(games_in(folder, None, pytest.fail))


def test_every_verdict_is_that_of_the_exact_odds(tmp_path):
    planted = [planted_game(seed) for seed in range(20, 32)]
    for number, game in enumerate(planted):
        game.write(tmp_path, start=1000 * number)
    judged = games(tmp_path)
    for review, game in zip(judged, planted, strict=True):
        check_review(review, game)
    assert {move.verdict for it in judged for move in it.moves} == {*Verdict} - {Verdict.UNKNOWN}


def test_screenshots_show_a_lucky_guess_in_a_game_that_was_won(tmp_path):
    desktop, clicks = PracticeDesktop(EASY, seed=2, no_guess=True, scale=0.5), []

    def dig(tile):
        clicks.append(tile)
        desktop.click(desktop.grid.centre(tile), Button.DIG)
        desktop.sleep(0.6 if desktop.game.state.is_over else 2)

    for number in range(100):
        to_image(desktop.capture(desktop.bounds)).save(tmp_path / f"{number}.png")
        if (game := desktop.game).state.is_over:
            break
        free = (at for at, it in game.board().tiles() if it.number is None and at not in game.mines)
        if len(clicks) == 1:
            safe = analyse(game.board(), EASY.mines).safe
            free = (at for at in free if at not in safe and game.under(at).number)
        dig(next(free) if clicks else (5, 4))
    (judged,) = games(tmp_path)
    check_review(judged, PlantedGame(EASY, game.mines, clicks))
    assert Verdict.NEEDLESS_GUESS in {move.verdict for move in judged.moves}


def test_a_loss_is_judged_with_the_tiles_that_only_its_own_picture_shows(tmp_path):
    covered, blanks = ["#######"] * 3, ["......."] * 2
    paint([*covered, "#######", "1121211", *blanks], SKINS["small"]).save(tmp_path / "1.png")
    paint([*covered, "1#2X2##", "1121211", *blanks], SKINS["small"]).save(tmp_path / "2.png")
    (game,) = games(tmp_path)
    assert [move.verdict for move in game.moves] == [Verdict.SAFE] * 3 + [Verdict.MISTAKE]


def test_a_recorded_watch_is_judged_as_it_was_live(tmp_path):
    lesson, record = Lesson(), PositionRecorder(tmp_path / "new", pytest.fail)
    record(lesson.session.comment)
    record(comment := lesson.click((5, 4)))
    record(lesson.click(comment.advice.tile))
    record(comment := lesson.click(max(lesson.desktop.game.mines)))
    (judged,) = games(tmp_path / "new")
    assert judged.as_json() == JudgedGame.of(comment).as_json() and len(judged.moves) == 3
    assert last_loss(tmp_path / "new").fatal == lesson.desktop.game.fatal


def test_an_unfinished_game_is_judged_and_an_impossible_position_is_left_out(tmp_path):
    for number, text in enumerate(["1#1#####", "1#1###8#", "1#1###2#"]):
        (tmp_path / f"{number}.board.txt").write_text(text)
    notes = []
    (game,) = games_in(tmp_path, None, notes.append)
    assert game.result == "unfinished" and game.summary() == "1 needless guess"
    assert len(notes) == 1 and notes[0].startswith("Position 2 is left out")


@pytest.mark.parametrize("name", ["recording-v1", "recording-v2"])
def test_the_released_recordings_hold_no_error(name):
    (game,) = games(FIXTURES / name)
    assert game.state is State.WON and len(game.moves) > 10
    assert {move.verdict for move in islice(game.moves, 1, None)} == {Verdict.SAFE}


def test_the_bot_makes_no_error_and_loses_only_by_bad_luck(tmp_path):
    """It guesses while it saves a safe tile for last."""
    level = Level(9, 8, 24)
    desktop, played = PracticeDesktop(level, seed=2, scale=0.5), []
    with recording_to(tmp_path, print) as record:
        session = Session(desktop, Options(flagging=Flagging.ALL, mines=level.mines), record)
        for _ in range(2):
            session.play_game()
            played.append((desktop.game.state, desktop.game.fatal))
    judged = games(tmp_path)
    assert State.LOST in dict(played)
    assert [
        (it.state, it.moves[-1].tile if it.result == "lost" else None) for it in judged
    ] == played
    assert {move.verdict for it in judged for move in it.moves} == {
        Verdict.SAFE,
        Verdict.GOOD_GUESS,
    }


@pytest.mark.parametrize("seed", range(2))
def test_the_moves_of_a_win_by_chords_clear_its_board(seed, tmp_path):
    desktop = PracticeDesktop(LEVELS["medium"], seed=seed, scale=0.6, no_guess=True)
    with recording_to(tmp_path, print) as record:
        Session(desktop, Options(flagging=Flagging.AUTO), record).play_game()
    (judged,) = games(tmp_path)
    again = Minefield(desktop.game.level, lambda _: desktop.game.mines)
    for move in judged.moves:
        again.dig(move.tile)
    assert again.state is State.WON
    assert {move.verdict for move in judged.moves[1:]} == {Verdict.SAFE}


def test_replay_sends_watched_positions_to_review(tmp_path):
    PositionRecorder(tmp_path, pytest.fail)(Lesson().session.comment)
    with pytest.raises(InputError, match="review --all"):
        replay(tmp_path)
