"""A person at the page of `practice`, who knows only what it shows."""

from bot.board import Board, Level
from bot.solver import analyse
from calibration.inks import SAFE
from tests.support.browsers import wait_for

LONG_PRESS = 0.6


class Person:
    """Works the page by `hand`: mouse, touch or keyboard."""

    def __init__(self, browser, url, hand="mouse"):
        self.browser, self.hand = browser, hand
        size = (375, 740) if hand == "touch" else (1280, 800)
        browser.open(url, *size, touch=hand == "touch")
        wait_for(lambda: browser.value("location.href") == url)
        self._settle()

    def _settle(self):
        wait_for(lambda: self.browser.value("document.body?.ariaBusy") == "false")

    def _of(self, selector, script):
        return self.browser.value(f"(it => {script})(document.querySelector('{selector}'))")

    def text(self, name):
        return self._of(f"#{name}", "it.checkVisibility() ? it.innerText : ''")

    def count(self, selector):
        return self.browser.value(f"document.querySelectorAll('{selector}').length")

    @property
    def state(self):
        return self.browser.value("document.body.dataset.state")

    @property
    def board(self):
        """With the total that the counter and the flags add up to."""
        marks = self._of("#tiles", "[...it.children].map(tile => tile.dataset.mark).join('')")
        columns = self._of("#tiles", "getComputedStyle(it).gridTemplateColumns.split(' ').length")
        lines = tuple(marks[start : start + columns] for start in range(0, len(marks), columns))
        mines = int(self.text("mines")) + marks.count("F")
        return Board(lines, Level(columns, len(lines), mines or 1).total)

    @property
    def analysis(self):
        return analyse(self.board)

    @property
    def fits_the_window(self):
        widths = "[document.documentElement, document.getElementById('window')]"
        return self.browser.value(f"{widths}.every(it => it.scrollWidth <= it.clientWidth)")

    def ticked_tile(self):
        first = self._of(f'#marks polyline[stroke="{SAFE}"]', "it.getAttribute('points')")
        return tuple(int(float(length) // 100) for length in first.split(",")[:2])

    def press(self, name):
        self._activate(f"#{name}")

    def dig(self, tile):
        self._activate(self._reach(tile))

    def flag(self, tile):
        selector = self._reach(tile)
        if self.hand == "keyboard":
            self.browser.key("f")
        elif self.hand == "touch":
            self.browser.touch(*self._centre(selector), LONG_PRESS)
        else:
            self.browser.click(*self._centre(selector), "right")
        self._settle()

    def key(self, key):
        self.browser.key(key)
        self._settle()

    def choose(self, menu, value):
        """A menu's list is not part of the page, so the arrow keys step through it."""
        self._tab_to(f"#{menu}")
        wanted = f"[...it.options].findIndex(option => option.value === '{value}')"
        while ahead := self._of(f"#{menu}", f"{wanted} - it.selectedIndex"):
            self.key("ArrowDown" if ahead > 0 else "ArrowUp")
        self._tab_to('#tiles [tabindex="0"]')

    def _reach(self, tile):
        selector = '#tiles [aria-label$="column {}, row {}"]'.format(*tile)

        def is_reached():
            if self.hand != "keyboard" or self._has_focus(selector):
                return True
            column, row = self._of('#tiles [tabindex="0"]', "it.ariaLabel.match(/\\d+(?=,|$)/g)")[
                -2:
            ]
            right, down = tile[0] - int(column), tile[1] - int(row)
            across = "ArrowRight" if right > 0 else "ArrowLeft"
            self.browser.key(across if right else "ArrowDown" if down > 0 else "ArrowUp")
            return False

        wait_for(is_reached)
        return selector

    def _has_focus(self, selector):
        return self._of(selector, "it === document.activeElement")

    def _tab_to(self, selector):
        """Never past the page's end, where the browser's own controls would take the keys."""
        is_behind = "Boolean(document.activeElement.compareDocumentPosition(it) & 2)"
        backwards = self._of(selector, is_behind)
        wait_for(lambda: self._has_focus(selector) or self.browser.key("Tab", shift=backwards))

    def _centre(self, selector):
        box = "(it.scrollIntoView({block: 'nearest'}), it.getBoundingClientRect().toJSON())"
        box = self._of(selector, box)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _activate(self, selector):
        self.browser.value("void addEventListener('click', () => document.body.dataset.hit = 1)")
        if self.hand == "keyboard":
            self._tab_to(selector)
            self.browser.key(" ")
        elif self.hand == "touch":
            self.browser.touch(*self._centre(selector))
        else:
            self.browser.click(*self._centre(selector))
        # A tap becomes a click a moment later.
        wait_for(lambda: self._of("body", "it.dataset.hit && delete it.dataset.hit"))
        self._settle()
