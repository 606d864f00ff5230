"""Measures what a click costs, from the times of the frames alone."""

_FEWEST_CLICKS = 4  # In a smaller burst, the cost of the capture outweighs that of the clicks.


class ClickTimer:
    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._frame_time: float | None = None
        self._frame_seconds = 0.0
        self._clicks_on_frame = self._clicks = 0
        self._seconds = 0.0

    def add_frame(self, time: float) -> None:
        if self._frame_time is not None:
            self._frame_seconds = time - self._frame_time
            if self._clicks_on_frame >= min(_FEWEST_CLICKS, self._burst):
                self._clicks += self._clicks_on_frame
                self._seconds += self._frame_seconds
        self._frame_time, self._clicks_on_frame = time, 0

    def add_click(self) -> None:
        self._clicks_on_frame += 1

    @property
    def click_seconds(self) -> float:
        """A click's own time, with its share of the capture that each burst needs."""
        return self._seconds / self._clicks if self._clicks else self._frame_seconds / self._burst
