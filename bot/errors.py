"""What can go wrong in the bot. Each message names the cause, then the next step."""


class InputError(ValueError):
    """A board, level, recording or option that the user gave makes no sense."""


class DesktopError(Exception):
    """This machine cannot capture the screen or click."""


class StoppedError(Exception):
    """The user stopped the bot. The message says how."""
