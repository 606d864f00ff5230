"""Finds a letter's key in any keyboard layout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.desktop.ports import CTRL

US_LETTERS = "qwertyuiopasdfghjklzxcvbnm"


@dataclass(frozen=True)
class KeyboardLayout:
    """A system's key codes, which name places on the keyboard, and what they type."""

    us_codes: Sequence[int]
    """The codes of the keys that type `US_LETTERS` on a US keyboard, in that order."""

    code_typing: Callable[[str], int | None]
    ctrl_code: int

    def key_for(self, key: str) -> int:
        """The key that a web page takes for this letter, or for Ctrl.

        Browsers go by the letter in a Latin layout, such as Dvorak, and by the place in any other.
        """
        code = self.ctrl_code if key == CTRL else self.code_typing(key)
        return self._place_of(key) if code is None else code

    def pause_keys(self) -> set[int]:
        """The key that types P and the key in its place, so that either habit works."""
        return {self.key_for("p"), self._place_of("p")} - {self.key_for("r")}

    def _place_of(self, letter: str) -> int:
        return self.us_codes[US_LETTERS.index(letter)]
