"""The colours of the coach's marks, by the names that its words use.

No game has exactly these, so a reader can tell a mark from what lies beneath it. Only the alarm
is more red than anything else, since that would pass for a flag.
"""

LIGHT, DARK = "#FEFDFB", "#020A46"
SAFE, MINE, ALARM = "#0146C8", "#C801C8", "#E10102"
TINTS = {
    "yellow": "#FEF001",
    "cyan": "#01E6FE",
    "purple": "#B982FE",
    "white": LIGHT,
    "green": "#01E178",
    "pink": "#FEAAF0",
    "blue": "#6E9BFE",
    "grey": "#A5AAB4",
}
"""For the numbers and groups of one step. The first few differ most, to the colour-blind too."""


def as_pixel(ink: str) -> int:
    return int(ink.removeprefix("#"), 16)


INK_PIXELS = tuple(map(as_pixel, (DARK, SAFE, MINE, ALARM, *TINTS.values())))
