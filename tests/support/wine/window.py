"""Shows the practice game in a native window, and prints how each game ends.

Run `python -m tests.support.wine.window LEVEL`. Under Wine, clicks reach only Windows programs,
so this stands in for the browser. It closes when its standard input does.
"""

import ctypes
import sys
import threading
import time
import tkinter

from PIL import ImageTk

from bot.board import Button, Level
from bot.practice.desktop import PracticeDesktop
from calibration.pixels import to_image

MOVE, LEFT_DOWN, LEFT_UP, RIGHT_DOWN = 0x200, 0x201, 0x202, 0x204
LEFT_KEY, WINDOW_PROCEDURE = 1, -4
WORD = ctypes.c_ssize_t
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
        self.left_is_down = False
        self.take_mouse_messages(label.winfo_id())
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

    def take_mouse_messages(self, handle):
        """As a browser does. Tk infers presses from the buttons' state, and can misplace them."""
        user32 = ctypes.windll.user32
        user32.SetWindowLongPtrW.restype = user32.CallWindowProcW.restype = WORD

        @ctypes.WINFUNCTYPE(WORD, WORD, ctypes.c_uint, WORD, WORD)
        def procedure(window, message, keys, place):
            if not MOVE <= message <= RIGHT_DOWN + 1:
                return user32.CallWindowProcW(*map(WORD, (usual, window, message, keys, place)))
            point = place & 0xFFFF, place >> 16 & 0xFFFF
            if message == MOVE:
                self.left_is_down &= bool(keys & LEFT_KEY)  # A pop-up may have had its release.
                self.now().hover(point)
            elif message in (LEFT_DOWN, RIGHT_DOWN):
                right = Button.CHORD if self.left_is_down else Button.FLAG
                self.press(point, right if message == RIGHT_DOWN else Button.DIG)
            if message in (LEFT_DOWN, LEFT_UP):
                self.left_is_down = message == LEFT_DOWN
            return 0

        self.procedure = procedure  # Windows keeps only its address.
        usual = user32.SetWindowLongPtrW(handle, WINDOW_PROCEDURE, procedure)

    def press(self, point, button):
        if button is Button.CHORD:  # Only its second half. The left button has been dealt with.
            self.now()._page.press(*self.practice._on_page(point), button, self.practice.input_time)
        else:
            self.now().button_down(point, button)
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
