"""What can go wrong in calibration. Each message names the cause, then the next step."""


class NoBoardError(Exception):
    """There is no whole board to read or to play."""


class HiddenBoardError(NoBoardError):
    """A board is there, but part of it is cut off or covered."""


class BadFileError(ValueError):
    """An image or a profile cannot be read or written."""
