"""A fault of the machine, with its remedy. `play` and `doctor` show the same words."""

from bot.errors import DesktopError

REINSTALL = "Install minesweeper-bot again, with its dependencies."


class MachineError(DesktopError):
    """A DesktopError whose cause and remedy `doctor` can show apart."""

    check = "display"
    """Which of `doctor`'s checks fails, if this keeps the system from opening at all."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy
