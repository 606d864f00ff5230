"""Films play at its true speed, and saves it as a GIF, an MP4 or both."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bot.errors import InputError
from bot.player.events import AfterGame, Event, Finished, LoopBegan, Result, Stepped
from bot.recording.end_card import FilmedGame, card_lines, with_card
from bot.recording.film import SECONDS_A_FRAME, Film
from bot.recording.game_only import GameOnly
from bot.recording.gif import encode_gif
from bot.recording.mp4 import encode_mp4, require_encoder
from calibration.errors import BadFileError
from calibration.files import GIF, MP4, FileKind, OutputFile
from calibration.geometry import Point
from calibration.pixels import Frame, Pixels

_SECONDS_BEFORE_FIRST_CLICK, _SECONDS_AT_THE_END = 0.5, 2.5
_Encoder = Callable[[Iterable[tuple[Pixels, float]]], Iterator[bytes]]


class Clip:
    """A listener, or give it frames with `add`. It refuses an unfit path at once.

    With `best`, it keeps only the fastest win.
    """

    _began: LoopBegan
    _game: GameOnly

    def __init__(
        self,
        gif: Path | None,
        source: Path | None = None,
        *,
        mp4: Path | None = None,
        best: bool = False,
    ) -> None:
        self._files: list[tuple[OutputFile, _Encoder]] = []
        if gif:
            self._files.append((_output(gif, GIF, source), encode_gif))
        if mp4:
            self._files.append((_output(mp4, MP4, source), encode_mp4))
            require_encoder()
        self.only_best = best
        self._kept = Film()
        self._running = Film() if best else self._kept
        self._games: list[FilmedGame] = []
        """Those that are kept."""
        self._is_taken_over: bool | None = None
        """None until the bot has clicked in the game that is running."""
        self._pointer: Point | None = None
        self.has_new_best = False
        """The game that has just ended is the one to keep, so its ending is worth filming."""

    def __call__(self, event: Event) -> None:
        match event:
            case LoopBegan():
                self._began, self._game, self.has_new_best = event, GameOnly(event), False
            case AfterGame() if self.has_new_best or not self.only_best:
                self._film(self._kept, event)
            case Stepped(_, decision):
                if self._is_taken_over is None and any(it.button for it in decision.actions):
                    self._is_taken_over = not self._began.setup.fresh
                if self._running or self._is_taken_over is not None:
                    self._film(self._running, event)
                if decision.actions and (tile := decision.actions[-1].tile):
                    self._pointer = self._began.setup.calibration.grid.centre(tile)
            case Finished() if self._is_taken_over is not None:
                self._finish(event)

    def add(self, frame: Frame, pointer: Point | None = None) -> None:
        self._kept.add(frame, pointer)

    def save(self) -> str:
        """Write the files, and return sentences that say what they hold."""
        if not self._kept:
            cause = "No game was won" if self.only_best else "Nothing was played"
            return "\n".join(f"{cause}, so {it.path} is not written." for it, _ in self._files)
        seconds, saved = sum(shown for _, shown in self._pictures()), []
        for file, encode in self._files:
            try:
                content = b"".join(encode(self._pictures()))
            except OSError as error:
                raise BadFileError(
                    f"{file.path} could not be encoded. Check that the disk has room."
                ) from error
            file.write(content)
            saved.append(f"Saved {file.path}: {seconds:.1f} s, {len(content) / 1e6:.1f} MB.")
        cut = " It is cut there, before the end, to stay small. Add --best, or leave out --delay."
        return "\n".join(saved) + cut * self._kept.is_cut

    def _finish(self, game: Finished) -> None:
        played = FilmedGame(game, self._began.setup.total, bool(self._is_taken_over))
        self._is_taken_over = None
        if not self.only_best:
            self._games.append(played)
            return
        is_fastest = all(played.rank < best.rank for best in self._games)
        self.has_new_best = game.result is Result.WON and is_fastest
        if self.has_new_best:
            self._kept, self._games = self._running, [played]
        self._running = Film()

    def _film(self, film: Film, event: Stepped | AfterGame) -> None:
        """While the game is covered, the clip goes on showing the last picture of it."""
        if film.is_due(event.frame) and (frame := self._game.frame_of(event)):
            if film:
                film.add(frame, self._pointer)
            else:
                film.add(Frame(frame.pixels, frame.time - _SECONDS_BEFORE_FIRST_CLICK))

    def _pictures(self) -> Iterator[tuple[Pixels, float]]:
        for picture in self._kept.pictures(SECONDS_A_FRAME if self._games else _SECONDS_AT_THE_END):
            yield picture
        if self._games:
            yield with_card(picture[0], card_lines(self._games)), _SECONDS_AT_THE_END


def _output(path: Path, kind: FileKind, source: Path | None) -> OutputFile:
    suffix = f".{kind.name.lower()}"
    option = suffix.replace(".", "--")
    file = OutputFile(path, kind, option, [source])
    if path.suffix.lower() != suffix and any(map(str.isalpha, path.suffix)):
        what = "a GIF" if kind is GIF else "an MP4"
        raise InputError(
            f"{option} writes {what}, not {path.suffix}. Give it {path.with_suffix(suffix)}."
        )
    return file
