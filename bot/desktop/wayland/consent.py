"""Keeps the token with which the portal shares the screen again, without a dialog."""

from contextlib import suppress

from platformdirs import user_state_path

from calibration.files import write_whole

_ONLY_THE_USER = 0o600


class RememberedConsent:
    """Consent to look and consent to click are kept apart. Losing either only costs a dialog."""

    def __init__(self, *, control: bool) -> None:
        name = "wayland-consent-to-click" if control else "wayland-consent-to-look"
        self.path = user_state_path("minesweeper-bot", appauthor=False) / name

    def take(self) -> str:
        """The token, or "". It is good for one use, so it is forgotten."""
        token = ""
        with suppress(OSError, ValueError):
            saved = self.path.read_bytes()
            self.path.unlink()
            token = saved.decode("ascii").strip()
        return token if token.isprintable() else ""

    def keep(self, token: str) -> None:
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, token.encode(), mode=_ONLY_THE_USER)
