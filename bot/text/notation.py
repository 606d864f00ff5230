"""The marks that stand for tiles: ours, those of other notations, and those the user names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.errors import InputError
from bot.text.cleaning import plain

COVERED, FLAG, BLANK, MINE, UNKNOWN = "#", "F", ".", "*", "?"
NUMBERS = frozenset("12345678")
EMPTY = ""
"""The mark of a tile that is written as a space or as an empty cell."""

OUR_MARKS = "Write # covered, F flag, . or 0 blank, 1 to 8, * a shown mine, ? unreadable."


def _by_mark(marks_of: Mapping[str, str]) -> dict[str, str]:
    return {mark: meaning for meaning, marks in marks_of.items() for mark in marks.split()}


USUAL = _by_mark(
    {
        COVERED: "# x - _ ■ □ ▪ ▢ █ ▓ ▒ ░ ⬛ ⬜ 🟩",
        BLANK: ". 0 ·",
        FLAG: "f 🚩 ⚑",
        MINE: "* 💣",
        UNKNOWN: "?",
    }
)
"""What a mark, in lower case, means as long as that makes a possible board."""

_POSSIBLE = {EMPTY: COVERED + BLANK} | _by_mark(
    {
        COVERED: "# h u covered hidden closed unknown unopened",
        FLAG: "f 🚩 ⚑ ⚐ ⛳ ! m p flag flagged mine bomb",
        BLANK: "0 blank",
        MINE: "💣 💥",
        COVERED + BLANK: ". · - _ ■ □ ▪ ▢ █ ▓ ▒ ░ ⬛ ⬜ 🟩 none null nan na empty",
        COVERED + FLAG: "x * @",
        COVERED + UNKNOWN: "? ❓ ❔",
        BLANK + FLAG: "b",
    }
)
_NUMBER_CODE = re.compile(r"-[1-9][0-9]?|9|[1-9][0-9]")
_DECIMAL = re.compile(r"-?[0-9]{1,2}(\.[0-9]*|(\.[0-9]*)?[eE]\+0?[01])")


def possible_meanings(mark: str) -> str:
    """All that a mark is known to stand for somewhere, as our own marks."""
    return _POSSIBLE.get(mark.lower(), COVERED + BLANK + FLAG)


def is_familiar(mark: str) -> bool:
    return mark in NUMBERS or mark.lower() in _POSSIBLE


def is_number_code(mark: str) -> bool:
    """Whether this is a number that no tile shows, as programs use for the other tiles."""
    return bool(_NUMBER_CODE.fullmatch(mark))


def without_decimals(word: str) -> str:
    """Spreadsheets and NumPy write the number 2 as 2.0, as 2. or as 2.00e+00."""
    is_whole = _DECIMAL.fullmatch(word) and float(word).is_integer()
    return str(int(float(word))) if is_whole else word


@dataclass(frozen=True)
class Legend:
    """What the user says that marks mean. It outranks every convention."""

    meanings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, covered: Iterable[str] = (), flag: Iterable[str] = (), blank: Iterable[str] = ()
    ) -> "Legend":
        meanings: dict[str, str] = {}
        for meaning, marks in ((COVERED, covered), (FLAG, flag), (BLANK, blank)):
            for typed in marks:
                mark = without_decimals(plain(typed).strip())
                if meanings.setdefault(mark, meaning) != meaning:
                    raise InputError(
                        f"{typed!r} is given two meanings. "
                        "Give it to only one of --covered, --flag and --blank."
                    )
        return cls(meanings)

    def is_one_tile(self, word: str) -> bool:
        """Whether a word between separators is a single mark, and not several run together."""
        mark = without_decimals(word)
        return len(mark) <= 1 or mark in self.meanings or is_familiar(mark) or is_number_code(mark)


NO_LEGEND = Legend()
