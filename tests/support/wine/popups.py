"""For each line of input, covers the game with a window, and prints the clicks that it got.

Every other window has no frame. A chord, which is two buttons at once, is printed as one click.
"""

import itertools
import sys
import time
import tkinter
from concurrent.futures import ThreadPoolExecutor, wait

SECONDS = 0.5
ANY_BUTTON_IS_DOWN = 0x700


def pop_up(root, *, bare):
    window, presses = tkinter.Toplevel(root), []
    window.overrideredirect(bare)
    window.geometry("700x620+50+40")
    window.attributes("-topmost", True)
    window.bind("<ButtonPress>", presses.append)
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        root.update()
        time.sleep(0.005)
    window.destroy()
    root.update()
    return [press.num for press in presses if not press.state & ANY_BUTTON_IS_DOWN]


if __name__ == "__main__":
    root = tkinter.Tk()
    root.withdraw()
    print("ready", flush=True)
    with ThreadPoolExecutor() as pool:
        for number in itertools.count():
            line = pool.submit(sys.stdin.readline)
            while not wait([line], timeout=0.005).done:
                root.update()  # The game waits for our answer as it gets the focus back.
            if not line.result():
                break
            print(pop_up(root, bare=number % 2 == 0), flush=True)
