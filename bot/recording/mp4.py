"""Encodes pictures as H.264 in yuv420p, which is what phones and chats play."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from bot.errors import InputError
from calibration.pixels import Pixels

_FRAMES_A_SECOND = 50
_SETTINGS = (
    *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"),  # In yuv420p, both sides are even.
    *("-colorspace", "smpte170m"),  # What ffmpeg converts by. Players would have to guess.
    *("-movflags", "+faststart"),  # So it plays before all of it has loaded.
    *("-crf", "20", "-preset", "veryfast"),
)


def require_encoder() -> None:
    try:
        import imageio_ffmpeg

        imageio_ffmpeg.get_ffmpeg_exe()
    except (ImportError, RuntimeError) as error:
        raise InputError(
            "--mp4 needs an encoder that is not installed. Start the bot with run.py, "
            "or run `pip install '.[mp4]'` in its checkout. Or use --gif."
        ) from error


def encode_mp4(pictures: Iterable[tuple[Pixels, float]]) -> Iterator[bytes]:
    """Like `encode_gif`. Raises OSError."""
    from imageio_ffmpeg import count_frames_and_secs, write_frames

    first = next(pictures := iter(pictures))
    with tempfile.TemporaryDirectory() as folder:
        file, elapsed, written = Path(folder, "clip.mp4"), 0.0, 0
        encoder = write_frames(
            str(file),
            first[0].shape[::-1],
            pix_fmt_in="bgr0",
            fps=_FRAMES_A_SECOND,
            quality=None,
            codec="libx264",
            macro_block_size=1,
            ffmpeg_log_level="quiet",
            output_params=list(_SETTINGS),
        )
        with closing(encoder):
            encoder.send(None)
            for pixels, seconds in chain([first], pictures):
                elapsed += seconds
                while written < round(elapsed * _FRAMES_A_SECOND):
                    encoder.send(pixels.tobytes())
                    written += 1
        try:  # The library does not tell if ffmpeg fails at the very end, as on a full disk.
            count_frames_and_secs(str(file))
        except RuntimeError as error:
            raise OSError from error
        yield file.read_bytes()
