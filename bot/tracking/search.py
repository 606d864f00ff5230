"""Looks over the monitors for a board, and waits for one to appear."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.board import State
from bot.desktop.ports import Desktop, Monitor
from bot.errors import InputError
from bot.looks import LOOKS, look_of
from bot.looks.look import AnyLook
from bot.tracking.finder import ThriftyFinder
from bot.tracking.found import FoundBoard, capture
from bot.tracking.notices import Noted, Notice, Searching
from bot.tracking.same_game import GameShown
from bot.tracking.whole_board import require_no_part_of
from bot.vision.screenshot import choose, note_choice
from calibration.calibrated import Calibration
from calibration.errors import NO_BOARD, NoBoardError, most_useful
from calibration.geometry import Region
from calibration.pixels import Frame
from calibration.profile import Profile

# All in seconds.
_REST = 0.07  # Between two pictures that must be alike.
_LONGEST_ANIMATION = 2.0
_WORTH_A_COUNTDOWN = 0.4  # A restart takes less.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.01, 0.2  # Between two searches: more, the longer it has been.


@dataclass(frozen=True)
class WantedBoard:
    """Which board to look for."""

    choice: int = 1
    """1 for the largest, 2 for the next, and so on."""
    profile: Profile | None = None
    size: tuple[int, int] | None = None
    """The columns and rows, if the user has named them. Then no other board is taken."""
    looks: Sequence[AnyLook] = LOOKS


class _Candidate(NamedTuple):
    monitor: Monitor
    look: AnyLook
    frame: Frame
    calibration: Calibration

    @property
    def place(self) -> tuple[Monitor, Region]:
        return self.monitor, self.calibration.grid.field

    @property
    def size(self) -> tuple[int, int]:
        return self.calibration.grid.columns, self.calibration.grid.rows


class BoardSearch:
    """Finds the user's board, and finds it again after it has moved."""

    def __init__(
        self, desktop: Desktop, listener: Callable[[Notice], None], wanted: WantedBoard
    ) -> None:
        self._desktop, self._listener, self._wanted = desktop, listener, wanted
        self._profile = wanted.profile
        self._known_size = wanted.size
        """A grid of this size is never taken for part of a larger one."""
        self._looks, self._choice = wanted.looks, wanted.choice
        """Once a board is chosen: only its look, and its rank among the boards of that look."""
        self._last: Calibration | None = None
        self.game: GameShown | None = None
        """What is known of the last board. Whoever follows it keeps this up to date."""
        self._finder = ThriftyFinder(desktop.now)
        self._passed_over: list[tuple[Monitor, Region]] = []

    def wait_for(
        self, seconds: float, check: Callable[[FoundBoard], None] = lambda _: None
    ) -> FoundBoard:
        """Look until a board at rest passes the check, which raises NoBoardError to refuse it."""
        start = self._desktop.now()
        moving_since = None
        while True:
            now = self._desktop.now()
            try:
                found = self.find()
                check(found)
            except (NoBoardError, InputError) as error:
                if now - start >= seconds:
                    raise
                if now - start > _WORTH_A_COUNTDOWN:
                    self._listener(Searching(start + seconds - now, str(error)))
                self._desktop.sleep(min(_LONGEST_WAIT, _SHORTEST_WAIT + (now - start) / 4))
                continue
            moving_since = now if moving_since is None else moving_since
            # A grid that is fitted during an animation can be off by a few pixels.
            settled = found.shot.state is not State.PLAYING or self._is_at_rest(found)
            if settled or now - moving_since > _LONGEST_ANIMATION:
                self._last, self._looks = found.shot.calibration, [found.look]
                self.game = found.shot
                return found

    def find(self) -> FoundBoard:
        """Read the board as it is now. Raises NoBoardError with the reason if there is none."""
        frames = []
        for monitor in self._desktop.monitors:
            frames.append((monitor, capture(self._desktop, monitor, monitor.bounds)))
            if saved := self._saved_board(*frames[-1]):
                self._known_size = saved.size
                return self._read(saved if self._last else self._pick([saved]))
        usual = [look for look in self._looks if not look.is_last_resort]
        try:
            return self._read(self._pick(self._candidates(frames, usual)))
        except NoBoardError as refusal:
            try:
                return self._by_last_resort(frames, [] if refusal.saw_nothing else usual)
            except NoBoardError as error:
                raise most_useful([refusal, error]) from None

    def _by_last_resort(
        self, frames: list[tuple[Monitor, Frame]], claimants: list[AnyLook]
    ) -> FoundBoard:
        """A board that one of the claimants has refused as its own stays refused."""
        looks = [look for look in self._looks if look.is_last_resort]
        found = self._read(self._pick(self._candidates(frames, looks)))
        if any(look.recognises(found.frame.pixels, found.shot) for look in claimants):
            self._finder.refuse(found.look, found.monitor, found.frame, NoBoardError(NO_BOARD))
            raise NoBoardError(NO_BOARD)
        return found

    def _read(self, chosen: _Candidate) -> FoundBoard:
        monitor, look, frame, calibration = chosen
        whole = chosen.size == self._known_size
        shot = look.read(frame.pixels, calibration.remembering(self._last), whole=whole)
        if self._last and self.game and not look.frame_proves_extent:
            require_no_part_of(self._last.grid, self.game, shot)
        return FoundBoard(monitor, look, frame, shot)

    def _candidates(
        self, frames: list[tuple[Monitor, Frame]], looks: list[AnyLook]
    ) -> list[_Candidate]:
        """The boards in the order of their ranks, from as many looks as the choice needs."""
        boards: list[_Candidate] = []
        for look in looks:
            found = [
                _Candidate(monitor, look, frame, calibration)
                for monitor, frame in frames
                for calibration in self._finder.boards(
                    look,
                    monitor,
                    frame,
                    can_wait=look is not self._looks[0],
                )
            ]
            boards += sorted(found, key=lambda board: -board.calibration.grid.field.area)
            if len(boards) >= self._wanted.choice:
                break
        if not boards:
            raise self._finder.refusal(looks)
        if self._profile and self._last is None:
            self._listener(Noted("The saved profile no longer fits the screen, so it is not used."))
            self._profile = None
        return boards

    def _saved_board(self, monitor: Monitor, frame: Frame) -> _Candidate | None:
        saved = []
        if self._last and self._looks[0].is_last_resort:
            saved.append(self._last)  # Only what it has taught can prove a fresh board.
        if self._profile and self._profile.screen == monitor.bounds[2:]:
            saved.append(self._profile.calibration)
        others = [field for on, field in self._passed_over if on == monitor]
        for calibration in saved:
            if any(map(calibration.grid.fills, others)):
                continue  # Another monitor can have a board in the same place.
            with suppress(NoBoardError):
                look = look_of(calibration)
                return _Candidate(monitor, look, frame, look.confirm(frame.pixels, calibration))
        return None

    def _pick(self, boards: list[_Candidate]) -> _Candidate:
        """The board that the user chose."""
        if self._last is not None:
            return self._pick_again(boards, self._last.grid.field)
        # A profile that fits has made the choice already.
        size, choice = self._wanted.size, 1 if self._profile else self._wanted.choice
        if not (fitting := [board for board in boards if size in (None, board.size)]):
            raise NoBoardError("Only some other board is in view. Bring the game to the front.")
        chosen = choose(fitting, choice)
        rivals = [board for board in boards if board.look is chosen.look]
        self._choice = 1 + [board.place for board in rivals].index(chosen.place)
        others = [board.place for board in rivals if board is not chosen]
        if others != self._passed_over and not size:
            for note in note_choice(len(boards), choice, chosen.calibration.grid):
                self._listener(Noted(note))
        self._passed_over = others
        return chosen

    def _pick_again(self, boards: list[_Candidate], last_field: Region) -> _Candidate:
        """A board that was passed over never takes the chosen one's place, even if both move."""
        others = [board for board in boards if board.place not in self._passed_over]
        unmoved = [board for board in others if board.calibration.grid.field == last_field]
        if unmoved or (others and len(boards) - len(others) == len(self._passed_over)):
            return (unmoved or others)[0]
        if len(boards) == len(self._passed_over) + 1:  # All are in view, so their ranks hold.
            chosen = choose(boards, self._choice)
            self._passed_over = [board.place for board in boards if board is not chosen]
            return chosen
        raise NoBoardError("The board has gone. Bring it back into view.")

    def _is_at_rest(self, found: FoundBoard) -> bool:
        self._desktop.sleep(max(0.0, found.frame.time + _REST - self._desktop.now()))
        return not found.has_changed(self._desktop, found.field)
