"""Makes an animated GIF of a game's frames."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.errors import InputError
from bot.player.events import Began, Event, Stepped, Watched
from calibration.files import check_can_create, write_whole
from calibration.pixels import Frame, to_image

_SECONDS_A_FRAME = 0.04
_LAST_FRAME_SECONDS = _LONGEST_SECONDS = 1.5
_MOST_FRAMES = 250
_WIDEST = 720


class Gif:
    """A listener, or give it frames with `add`. It refuses an unfit path at once."""

    def __init__(self, path: Path) -> None:
        _check_path(path)
        self._path = path
        self._times: list[float] = []
        self._images: list[Image.Image] = []

    def __call__(self, event: Event) -> None:
        if isinstance(event, Began | Stepped | Watched):
            self.add(event.frame)

    def add(self, frame: Frame) -> None:
        due = not self._times or not 0 <= frame.time - self._times[-1] < _SECONDS_A_FRAME
        if due and len(self._images) < _MOST_FRAMES:
            image = to_image(frame.pixels)
            image.thumbnail((_WIDEST, _WIDEST), Image.Resampling.BILINEAR)
            if self._images and image.size != self._images[0].size:
                image = image.resize(self._images[0].size)
            self._times.append(frame.time)
            self._images.append(image)

    def save(self) -> None:
        if not self._images:
            return
        gaps = [later - time for time, later in zip(self._times, self._times[1:], strict=False)]
        seconds = [min(abs(gap), _LONGEST_SECONDS) for gap in gaps] + [_LAST_FRAME_SECONDS]
        # The two shades of grass are close, and a faster method would merge them.
        first, *rest = (image.quantize(256, Image.Quantize.MEDIANCUT) for image in self._images)
        durations = [10 * round(100 * second) for second in seconds]
        encoded = BytesIO()
        first.save(encoded, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        try:
            write_whole(self._path, encoded.getvalue(), replace=False)
        except OSError as error:
            raise _unwritable(self._path, error) from error


def _check_path(path: Path) -> None:
    try:
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} exists. Give --gif a new file name.")
        if path.suffix.lower() != ".gif" and any(map(str.isalpha, path.suffix)):
            raise InputError(
                f"--gif writes a GIF, not {path.suffix}. Give it {path.with_suffix('.gif')}."
            )
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Give --gif a file in one.")
        check_can_create(path)
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written ({error.strerror}). Give --gif another file.")
