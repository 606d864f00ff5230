"""Play on a look that is learned as the game goes."""

import pytest

from bot.board import Board, Button, Tile
from bot.coach.boards import with_tiles
from bot.looks import LOOKS, load_profile
from bot.looks.asking import ask_looks
from bot.looks.learned import Learned
from bot.player.events import Finished, Result
from bot.player.loop import PlayLoop
from bot.player.moves import Flagging, Outcome, Setup
from bot.player.session import Options, Session
from bot.recording.recorder import recording_to
from bot.recording.replay import replay
from bot.tracking.notices import Noted
from bot.tracking.search import WantedBoard
from bot.vision.observation import Observation
from calibration.errors import NoBoardError
from calibration.geometry import Grid
from calibration.learned.calibrated import LearnedCalibration
from calibration.profile import Profile
from tests.support.learned.desktop import MadeUpDesktop
from tests.support.running import FIXTURES

SEED = 1  # Its first two games need no guess.


def play(desktop, games=1, listener=lambda _: None, **options):
    events = []
    Session(desktop, Options(wait=8, **options), lambda it: (events.append(it), listener(it))).play(
        games
    )
    return [it.result for it in events if isinstance(it, Finished)]


def test_a_fresh_grid_is_never_clicked():
    desktop = MadeUpDesktop(SEED)
    with pytest.raises(NoBoardError, match="open one tile"):
        play(desktop)
    assert not desktop.clicks


def test_the_user_opens_one_tile_and_the_bot_only_digs_and_replays(tmp_path):
    desktop = MadeUpDesktop(SEED)
    desktop.plan = [(2, desktop.open_one_tile)]
    with recording_to(tmp_path, print) as recorder:
        assert play(desktop, listener=recorder, flagging=Flagging.ALL) == [Result.WON]
    assert desktop.is_won and {button for _, button in desktop.clicks} == {Button.DIG}
    steps = list(replay(tmp_path))
    assert steps[-1].state.is_over and not any(step.difference for step in steps)


def test_the_next_game_is_started_by_the_user_and_opened_by_the_bot():
    desktop = MadeUpDesktop(SEED)
    desktop.open_one_tile()
    desktop.plan = [(5, desktop.new_game)]
    assert len(play(desktop, 2)) == 2 and (8, 7) in dict(desktop.clicks) and not desktop.plan


def test_a_board_that_was_pointed_out_is_opened_by_the_bot():
    desktop = MadeUpDesktop(SEED)
    pixels = desktop.capture(desktop.bounds)
    _, found = ask_looks(lambda look: look.between_corners(pixels, (40, 65), (338, 310)), LOOKS)
    stored = load_profile(FIXTURES / "profile-v3.json")
    assert found.grid.fills(stored.calibration.grid.field)
    for profile in (stored, Profile(stored.screen, found)):
        desktop = MadeUpDesktop(SEED)
        assert play(desktop, wanted=WantedBoard(profile=profile)) and desktop.game.opened


def test_a_dialog_ends_play_and_is_not_clicked():
    desktop = MadeUpDesktop(SEED, has_dialog=True)
    desktop.open_one_tile()
    assert play(desktop, 3) == [Result.ENDED] and desktop.is_won


def test_no_second_tile_is_dug_until_the_first_has_opened():
    desktop = MadeUpDesktop(SEED, takes_clicks=False)
    desktop.open_one_tile()
    with pytest.raises(NoBoardError):
        play(desktop)
    assert len(set(desktop.clicks)) == 1


def test_a_flag_on_a_safe_tile_is_left_to_the_user():
    desktop = MadeUpDesktop(SEED)
    desktop.open_one_tile()
    game = desktop.game
    game.flags = set(game.frontier) & game.mines | {min(set(game.frontier) - game.mines)}
    with pytest.raises(NoBoardError, match="Take the flag off"):
        play(desktop)
    assert all(button is Button.DIG for _, button in desktop.clicks)


def decision_on(*lines):
    """The first guess or outcome on a board that never changes."""
    board = Board(lines)
    calibration = LearnedCalibration(Grid(0, 0, 20, board.columns, board.rows))
    loop = PlayLoop(Setup(Learned(), calibration, None, fresh=False, menu_open=False))
    numbers = {at: tile.number for at, tile in board.tiles() if tile.number is not None}
    unknown = frozenset(board.find(Tile.UNKNOWN))
    for time in range(10):
        new = {} if time else numbers
        seen = Observation(time, at_rest=True, opened=list(new), numbers=new, unclickable=unknown)
        if (decision := loop.decide(seen)).outcome or decision.guess:
            return decision
    pytest.fail("It waits for ever.")


def test_a_flooded_tile_that_cannot_be_read_does_not_hold_up_a_guess():
    assert decision_on(".1##", ".?##").guess


def test_a_tile_that_cannot_be_read_is_never_guessed():
    assert decision_on("1???", "??#?").guess.position == (2, 1)
    assert decision_on("1???", "????").outcome is Outcome.UNREADABLE


def test_a_lost_guess_is_not_called_a_bug_where_the_mine_that_was_hit_has_its_own_look():
    desktop, events = MadeUpDesktop(SEED), []
    game, paint = desktop.game, desktop.look.paint
    game.mines = {(3, y) for y in range(8)} | {(7, 3), (6, 5)}
    game.dig((0, 0))

    def hit_a_mine(tile):
        game.mines.add(tile)
        game.is_lost = True
        desktop.look.paint = lambda lines: paint(with_tiles(Board(lines), {tile: Tile.FLAG}).lines)

    game.dig = hit_a_mine
    assert play(desktop, listener=events.append) == [Result.LOST]
    assert not events[-1].misjudged


def test_a_guess_that_cannot_be_read_is_not_called_the_end_of_the_game():
    desktop, events = MadeUpDesktop(SEED), []
    game = desktop.game
    game.mines = {(3, y) for y in range(8)}
    game.dig((0, 0))
    dig = game.dig

    def dig_an_odd_digit(tile):
        game.number = lambda at, number=game.number: 8 if at == tile else number(at)
        dig(tile)

    desktop.look.symbols, game.dig = {"8": "?"}, dig_an_odd_digit
    assert play(desktop, listener=events.append) == [Result.ENDED]
    assert any("cannot be read" in str(it) for it in events if isinstance(it, Noted))
