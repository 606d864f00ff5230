"""Why a desktop cannot be used, with the remedy. `play` and `doctor` show the same words."""

from bot.errors import DesktopError

REINSTALL = "Install minesweeper-bot again, with its dependencies."


class ExplainedError(DesktopError):
    """A DesktopError whose cause and remedy `doctor` can show apart."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


class MachineError(ExplainedError):
    """A fault of the machine."""

    check = "display"
    """Which of `doctor`'s checks fails, if this keeps the system from opening at all."""


class ConsentError(ExplainedError):
    """The machine could do it, but the user has not agreed."""


class OtherSystemError(Exception):
    """The windows belong to the next system on the list."""
