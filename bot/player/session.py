"""Plays whole games on a desktop: finds the board, runs a `PlayLoop` on it, and recovers."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.board import MineTotal, Position, State, Tile
from bot.desktop.ports import CTRL, Desktop
from bot.errors import DesktopError, InputError, StoppedError
from bot.player.actuator import Actuator, WindowChangedError
from bot.player.events import Finished, Listener, LoopBegan, Result
from bot.player.game_progress import GameProgress
from bot.player.loop import PlayLoop
from bot.player.moves import BURST, Decision, Flagging, Guessing, Outcome, Setup
from bot.player.restart import Restarter
from bot.player.retries import RetryLimit
from bot.player.stepper import Stepper
from bot.player.strategy_loop import ChooseTiles, StrategyLoop
from bot.solver import Guess
from bot.solver.totals import total_for
from bot.tracking.found import FoundBoard, capture
from bot.tracking.notices import Noted
from bot.tracking.same_game import continuity
from bot.tracking.search import BoardSearch, WantedBoard
from bot.tracking.whole_board import require_in_view
from bot.vision.observation import Reader
from calibration.errors import NoBoardError
from calibration.pixels import Frame

# All in seconds.
_WAIT_FOR_RETURN = 5.0  # For a board that has gone.
_WAIT_FOR_USER = 0.05
_LONGEST_FADE = 0.5
_UNTIL_MINE_SHOWS_CLEARLY = 0.25
_WORTH_A_NOTE = 1.0  # A shorter pause was a keyboard shortcut or a scroll.

_MOST_MENU_CLICKS = 2  # If it is still open after these, it is a window, not the game's menu.
_MOST_LOOPS_WITHOUT_CHORDS = 2  # In a row. In one, the page may only have stalled.
# How a game whose endings are not known can end: behind a dialog, or with a guess left unanswered.
_COVERINGS = (Outcome.DISTURBED, Outcome.WINDOW_CHANGED)
_STALLS = (Outcome.IGNORED, Outcome.UNREADABLE, Outcome.DIG_FLAGGED)
_ENDINGS = {Outcome.WON: Result.WON, Outcome.LOST: Result.LOST}


@dataclass(frozen=True)
class Options:
    guessing: Guessing = Guessing.BEST
    flagging: Flagging = Flagging.NONE
    mines: int | None = None
    wait: float = 30.0
    delay: float = 0.0
    wanted: WantedBoard = field(default_factory=WantedBoard)
    strategy: ChooseTiles | None = None
    """It makes every move, in the solver's place."""


class Session:
    """Unless guessing is `BEST`, `ask` is given each guess and says whether to take it."""

    def __init__(
        self,
        desktop: Desktop,
        options: Options,
        listener: Listener = lambda _: None,
        ask: Callable[[Guess], bool] = lambda _: False,
    ) -> None:
        self._desktop, self._options = desktop, options
        self._listener, self._ask = listener, ask
        self._search = BoardSearch(desktop, listener, options.wanted)
        self._actuator = Actuator(desktop)
        self._stepper = Stepper(desktop, self._actuator, listener, options.delay)
        self._restarter = Restarter(desktop, self._actuator, self._search, self._find)
        self._board: FoundBoard | None = None
        self._reader: Reader | None = None
        self._stray_game: FoundBoard | None = None
        """A game that replaced ours, and that clicks already on their way have dug in."""
        self._pointer_proved = False
        self._menu_clicks = self._loops_without_chords = 0

    def play(self, games: int, after_each: Callable[[], None] = lambda: None) -> None:
        """Play so many games, or fewer if one is left at a guess or a dialog for the user."""
        reported = 0
        while reported < games:
            if self.play_game().result in (Result.STUCK, Result.ENDED):
                return
            reported += 1
            if not self._stray_game:
                after_each()
            # Otherwise the stray game is taken over next, and gets its line then.
            if (stray := self._stray_game) and (reported == games or stray.shot.state.is_over):
                self._listener(Noted("Clicks that were already on their way dug in the new game."))
                self._listener(GameProgress(stray.shot).finished(_result_shown(stray)))
                reported += 1

    def play_game(self) -> Finished:
        """Play the game in view to its end, or a new one if that is over."""
        game, self._stray_game = GameProgress(), None
        try:
            finished = self._play(game)
            if finished.misjudged:
                self.watch_ending(_UNTIL_MINE_SHOWS_CLEARLY)
        except StoppedError:
            if game.known:
                self._listener(game.finished(Result.STOPPED))
            raise
        except (NoBoardError, DesktopError, InputError):
            if game.clicks:
                self._listener(game.finished(Result.INTERRUPTED))
            raise
        self._listener(finished)
        return finished

    def watch_ending(self, seconds: float) -> None:
        """Go on capturing the last game for a while, for the listeners, until it is covered."""
        if self._board:
            self._stepper.watch_ending(self._board, seconds)

    def _play(self, game: GameProgress) -> Finished:
        found, retries, approved = self._next_game(), RetryLimit(), None
        while True:
            game.known = game.known if game.clicks else found.shot
            loop, last = self._run_loop(found, game, approved)
            game.remember(loop, last)
            self._search.game = game.known
            if last.outcome in _ENDINGS and game.clicks:
                return game.finished(_ENDINGS[last.outcome], last.culprits)
            may_end_unseen = game.clicks and found.look.behaviour.only_digs
            if may_end_unseen and last.outcome in _STALLS and loop.has_unanswered_guess:
                return self._ended_unseen(game, last)
            if last.outcome is Outcome.NEEDS_GUESS and last.guess:
                if not self._user_approves(last.guess):
                    return game.finished(Result.STUCK)
                approved = last.guess.position
            elif last.outcome not in (*_ENDINGS, Outcome.PAUSED):
                opened, now = len(loop.known.opened), self._desktop.now()
                retries.count(last, opened, now, pointer_proved=self._pointer_proved)

            if game.clicks:
                try:
                    found = self._find_again()
                except NoBoardError:
                    if may_end_unseen and last.outcome in _COVERINGS:
                        return self._ended_unseen(game, last)
                    raise
                if finished := self._ended_meanwhile(found, game, last):
                    return finished
            else:  # So far, any game will do.
                found = self._next_game()

    def _ended_unseen(self, game: GameProgress, last: Decision) -> Finished:
        if last.outcome is Outcome.UNREADABLE:
            note = "The guessed tile cannot be read. It may be a mine, or an unknown digit."
        else:
            note = "The game seems to be over, but does not show how it ended."
        self._listener(Noted(note))
        return game.finished(Result.ENDED)

    def _ended_meanwhile(
        self, found: FoundBoard, game: GameProgress, last: Decision
    ) -> Finished | None:
        """How the game has ended, if the board that was found again shows that it has."""
        user_acted = last.outcome in (Outcome.PAUSED, Outcome.NEEDS_GUESS)
        if game.known and not continuity(game.known, found.shot).is_same_game:
            shows_a_digit = any(tile.number for _, tile in found.shot.board.tiles())
            if (shows_a_digit or found.shot.state.is_over) and not user_acted:
                self._stray_game = found
            self._listener(Noted("Another game has taken the place of this one."))
            return game.finished(Result.INTERRUPTED)
        if not found.shot.state.is_over:
            return None
        shown_mines = found.shot.board.find(Tile.MINE, Tile.UNKNOWN)
        return game.finished(_result_shown(found), None if user_acted else shown_mines)

    def _run_loop(
        self, found: FoundBoard, game: GameProgress, approved: Position | None
    ) -> tuple[PlayLoop, Decision]:
        setup, first = self._setup(found, approved)
        self._menu_clicks = self._menu_clicks + 1 if setup.menu_open else 0
        reader = self._reader = setup.reader(first)
        strategy = self._options.strategy
        loop = StrategyLoop(setup, strategy) if strategy else PlayLoop(setup)
        self._listener(LoopBegan(setup, first, self._actuator.covered_parts(found)))
        try:
            last = self._stepper.run(found, reader, loop, game)
            if last.outcome is Outcome.DIG_FLAGGED and found.look.behaviour.ctrl_can_stick:
                self._actuator.press_key(found, CTRL)
        except WindowChangedError:
            last = Decision(outcome=Outcome.WINDOW_CHANGED)
        self._pointer_proved |= loop.pointer_proved
        failed = loop.chords_have_no_effect
        self._loops_without_chords = self._loops_without_chords + 1 if failed else 0
        if self._loops_without_chords == _MOST_LOOPS_WITHOUT_CHORDS:
            self._listener(Noted("This game ignores chords, so the bot only digs from here on."))
            self._options = replace(self._options, flagging=Flagging.NONE)
        return loop, last

    def _setup(self, found: FoundBoard, approved: Position | None) -> tuple[Setup, Frame]:
        calibration, first = found.cropped()
        options = self._options
        setup = Setup(
            found.look,
            calibration,
            self._total(found),
            fresh=found.shot.state is State.FRESH,
            menu_open=found.shot.menu_open,
            flagging=Flagging.NONE if found.look.behaviour.only_digs else options.flagging,
            may_guess=options.guessing is Guessing.BEST,
            approved=approved,
            burst=1 if options.delay else BURST,
        )
        return setup, first

    def _total(self, found: FoundBoard) -> MineTotal | None:
        columns, rows, given = found.shot.board.columns, found.shot.board.rows, self._options.mines
        if given and given >= columns * rows:
            raise InputError(f"{given} mines do not fit {columns} x {rows} tiles. Correct --mines.")
        return total_for(found.shot.board, given or None)

    def _user_approves(self, guess: Guess) -> bool:
        self._desktop.release_pointer()
        self._desktop.focus_terminal()
        return self._ask(guess)

    def _next_game(self) -> FoundBoard:
        """A game that is not over: the one in view, or else a new one."""
        if self._board and self._board.look.behaviour.only_digs:
            self._board = None  # The user starts it, and gets as long as for the first.
            self._desktop.release_pointer()
        ended = self._board if self._last_game_shows_its_end() else None
        found = ended or self._find()
        if ended or found.shot.state.is_over:
            found = self._restarter.restart(found, pointer_proved=self._pointer_proved)
        self._board = found
        return found

    def _last_game_shows_its_end(self) -> bool:
        """A board is hard to find amid its last animation, so the reader that followed it looks."""
        reader, self._reader = self._reader, None
        if not (reader and self._board) or self._desktop.paused:
            return False
        frame = capture(self._desktop, self._board.monitor, self._board.region)
        return reader.read(frame).ending is not None

    def _find(self) -> FoundBoard:
        """Wait until there is a board to play, and the pointer is ours."""
        self._reader = None
        while True:
            self._wait_while_paused()
            seconds = _WAIT_FOR_RETURN if self._board else self._options.wait
            try:
                found = self._search.wait_for(seconds, self._require_playable)
            except NoBoardError:
                if self._desktop.paused:
                    continue
                raise
            if self._actuator.take(found):
                self._board = found
                return found
            self._desktop.sleep(_WAIT_FOR_USER)

    def _find_again(self) -> FoundBoard:
        """A window that fades out can make a game look won for a moment. A real win lasts."""
        if (found := self._find()).shot.state is not State.WON:
            return found
        self._desktop.sleep(_LONGEST_FADE)
        return self._find()

    def _wait_while_paused(self) -> None:
        desktop, began, told = self._desktop, self._desktop.now(), False
        while desktop.paused:
            desktop.sleep(_WAIT_FOR_USER)
            if not told and desktop.now() - began > _WORTH_A_NOTE:
                self._listener(Noted("Paused. Press P again, or let go of the keys and the wheel."))
                told = True

    def _require_playable(self, found: FoundBoard) -> None:
        if found.look.behaviour.only_digs and found.shot.state.is_over and not self._board:
            raise NoBoardError("This game is over. Start a new one by hand.")
        if not (found.shot.menu_open and self._menu_clicks < _MOST_MENU_CLICKS):
            require_in_view(found.shot)


def _result_shown(found: FoundBoard) -> Result:
    results = {State.WON: Result.WON, State.LOST: Result.LOST}
    return results.get(found.shot.state, Result.INTERRUPTED)
