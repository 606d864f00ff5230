"""Shows the practice game in a native window, and prints how each game ends.

Run `python -m tests.support.wine.window LEVEL`. Under Wine, clicks reach only Windows programs,
so this stands in for the browser. It closes when its standard input does.
"""

import sys
import threading
import time
import tkinter

from PIL import ImageTk

from bot.board import Button, Level
from bot.practice.desktop import PracticeDesktop
from calibration.pixels import to_image

BUTTONS = {1: Button.DIG, 3: Button.FLAG}
LEFT_IS_DOWN = 0x100
KEY_R = 82
FRAME_MILLISECONDS = 15


class Window:
    def __init__(self, level):
        self.practice, self.started = PracticeDesktop(level, no_guess=True), time.monotonic()
        self.reported = 0
        self.root = tkinter.Tk()
        self.root.geometry("+60+50")
        self.picture = ImageTk.PhotoImage("RGB", self.practice.bounds[2:])
        label = tkinter.Label(image=self.picture, borderwidth=0, padx=0, pady=0)
        label.pack()
        label.bind("<Motion>", lambda event: self.now().hover((event.x, event.y)))
        label.bind("<ButtonPress>", self.press)
        self.root.bind("<KeyPress>", self.key)
        self.stdin_open = threading.Thread(target=sys.stdin.read, daemon=True)
        self.stdin_open.start()
        self.draw()
        self.root.update()
        print("ready", flush=True)

    def now(self):
        """The game, with its virtual clock brought up to the real one."""
        self.practice.sleep(time.monotonic() - self.started - self.practice.now())
        return self.practice

    def press(self, event):
        button = Button.CHORD if event.state & LEFT_IS_DOWN else BUTTONS[event.num]
        self.now().button_down((event.x, event.y), button)
        if self.practice.game.state.is_over and self.reported < len(self.practice.games):
            self.reported = len(self.practice.games)
            print(self.practice.game.state.value, flush=True)

    def key(self, event):
        if event.keycode == KEY_R:
            print("restarted by key", flush=True)
            self.now().press_key("r")

    def draw(self):
        self.picture.paste(to_image(self.now().capture(self.practice.bounds)))
        self.root.after(FRAME_MILLISECONDS, self.draw if self.stdin_open.is_alive() else sys.exit)


if __name__ == "__main__":
    Window(Level.parse(sys.argv[1])).root.mainloop()
